//! The connection to the server, and the names that munjigi uses there.

use std::cmp::Reverse;
use std::time::Duration;

use anyhow::{Result, anyhow};
use munjigi_wire::WorkerId;
use temporalio_client::errors::ClientConnectError;
use temporalio_client::grpc::WorkflowService;
use temporalio_client::tonic::Request;
use temporalio_client::{
    Client, ClientOptions, Connection, ConnectionOptions, GrpcCompression, NamespacedClient,
};
use temporalio_common::envconfig::load_client_config_profile;
use temporalio_common::protos::temporal::api::enums::v1::TaskQueueType;
use temporalio_common::protos::temporal::api::taskqueue::v1::TaskQueue;
use temporalio_common::protos::temporal::api::workflowservice::v1::DescribeTaskQueueRequest;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// Once connected, a call is tried again for this long, so that a restart of the server stops no run.
const OUTAGE: Duration = Duration::from_secs(60);

/// Every worker polls this queue and nothing is put on it, so its pollers are the list of workers.
pub(crate) const ROSTER: &str = "munjigi";

/// Holds the workflows, and the steps that any worker of this build may take.
pub(crate) fn shared_queue(build: &str) -> String {
    format!("munjigi/{build}")
}

/// Holds the steps of the slices that this worker has begun.
pub(crate) fn own_queue(worker: &WorkerId) -> String {
    format!("munjigi/{}/{}", worker.build, worker.name)
}

/// How a worker is listed among a queue's pollers.
pub(crate) fn identity(worker: &WorkerId) -> String {
    format!("{} {}", worker.name, worker.build)
}

pub(crate) async fn connect(address: &str, identity: &str) -> Result<Client> {
    let unusable = |error| anyhow!("Temporal's settings cannot be used: {error}");
    let mut profile = load_client_config_profile(Default::default(), None).map_err(unusable)?;
    profile.address = Some(address.to_owned());
    let namespace = profile.namespace.clone().unwrap_or_else(|| "default".to_owned());

    let mut options = ConnectionOptions::try_from(profile).map_err(unusable)?;
    options.identity = identity.to_owned();
    options.connect_timeout = Some(CONNECT_TIMEOUT);
    options.retry_options.max_elapsed_time = Some(OUTAGE);
    options.retry_options.max_retries = 0;
    // Whatever is large goes through git.
    options.grpc_compression = GrpcCompression::None;

    let connection = Connection::connect(options).await.map_err(|error| match error {
        ClientConnectError::SystemInfoCallError(status) => anyhow!("{}", status.message()),
        error => anyhow!("{}", anyhow!(error).root_cause()),
    })?;
    Ok(Client::new(connection, ClientOptions::new(namespace).build())?)
}

/// The workers that the server has heard from in the last five minutes, the latest first.
pub(crate) async fn roster(client: &Client) -> Result<Vec<WorkerId>> {
    let request = DescribeTaskQueueRequest {
        namespace: client.namespace(),
        task_queue: Some(TaskQueue { name: ROSTER.to_owned(), ..TaskQueue::default() }),
        task_queue_type: TaskQueueType::Workflow.into(),
        ..DescribeTaskQueueRequest::default()
    };
    let queue = client.clone().describe_task_queue(Request::new(request)).await;
    let mut queue = queue.map_err(|status| anyhow!("{}", status.message()))?.into_inner();
    queue.pollers.sort_by_key(|poller| Reverse(poller.last_access_time.map(|it| it.seconds)));
    let listed = queue.pollers.iter().filter_map(|poller| poller.identity.rsplit_once(' '));
    Ok(listed.map(|(name, build)| WorkerId { name: name.into(), build: build.into() }).collect())
}
