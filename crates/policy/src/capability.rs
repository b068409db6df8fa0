//! The catalog of things an agent may be allowed to do.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr};

/// Declares the enum from one table, so that a variant cannot lack a name or a description.
macro_rules! catalog {
    ($($variant:ident $name:literal $description:literal,)*) => {
        /// One kind of action. It is written as its exact dotted name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(into = "&str", try_from = "String")]
        #[derive(Display, EnumString, IntoStaticStr)]
        #[strum(parse_err_ty = String, parse_err_fn = unknown)]
        pub enum Capability {
            $(#[doc = $description] #[strum(serialize = $name)] $variant,)*
        }

        impl Capability {
            pub const ALL: [Self; 34] = [$(Self::$variant,)*];

            pub fn description(self) -> &'static str {
                match self { $(Self::$variant => $description,)* }
            }
        }
    };
}

// Capabilities of one kind stand together, since the methods below test for ranges of them.
catalog! {
    FileReadProject "file.read.project" "Read a file of the project that holds no secret",
    FileReadArchive "file.read.archive" "Read the details of an archived task",
    FileReadRawArtifact "file.read.raw_artifact" "Read bulky captured output, such as a log or a crawl",
    FileReadSecret "file.read.secret" "Read a key, a token, a password or an environment file",
    FileWriteTaskArtifact "file.write.task_artifact" "Write a document of the active task",
    FileWriteModule "file.write.module" "Write inside a module",
    FileWriteFolderSkeleton "file.write.folder_skeleton" "Lay out empty module folders and placeholder pages",
    FileWriteOutsideModules "file.write.outside_modules" "Write a file that belongs to no module",
    FileWriteHarnessCore "file.write.harness_core" "Write the guard's own rules or settings",
    FileDelete "file.delete" "Remove a file or folder",
    FileMove "file.move" "Give a file another name or place",
    FileSymlink "file.symlink" "Make a symbolic or hard link",
    ExecReadonlyInfo "exec.readonly_info" "Run a command that only looks",
    ExecTest "exec.test" "Run a test suite",
    ExecBuild "exec.build" "Compile or bundle the project",
    ExecMutating "exec.mutating" "Run a command that may change things",
    ExecDestructive "exec.destructive" "Discard work or data in bulk, with no way back",
    ExecNetworked "exec.networked" "Run a command that uses the network",
    NetworkWebResearch "network.web_research" "Search the web or read documentation there",
    NetworkLiveTarget "network.live_target" "Send a request to a real site, service or machine",
    NetworkPackageRegistry "network.package_registry" "Contact a package registry",
    NetworkAuthenticated "network.authenticated" "Use the network under an account or token",
    PackageInstall "package.install" "Add, remove or install packages",
    PackageUpdate "package.update" "Move packages to newer versions",
    GitCommit "git.commit" "Make or rewrite a commit",
    GitPush "git.push" "Send commits or refs to a remote",
    GitRemoteChange "git.remote_change" "Add, edit or remove a remote",
    InstallerInstall "installer.install" "Put the guard into a repository",
    InstallerUpdate "installer.update" "Bring the guard's files up to date",
    InstallerRepair "installer.repair" "Mend the guard's files",
    InstallerRollback "installer.rollback" "Undo what the installer did",
    HarnessCoreChange "harness.core_change" "Change how the guard itself works",
    ProjectPolicyChange "project.policy_change" "Change this project's own policy",
    ParallelWrite "parallel.write" "Have more than one task or writer active",
}

impl Capability {
    /// Whether its needs name paths.
    pub fn is_about_files(self) -> bool {
        self.reads_file()
            || self.writes_file()
            || matches!(self, Self::FileDelete | Self::FileMove | Self::FileSymlink)
    }

    pub fn reads_file(self) -> bool {
        (Self::FileReadProject..=Self::FileReadSecret).contains(&self)
    }

    pub fn writes_file(self) -> bool {
        (Self::FileWriteTaskArtifact..=Self::FileWriteHarnessCore).contains(&self)
    }

    pub fn is_installer(self) -> bool {
        (Self::InstallerInstall..=Self::InstallerRollback).contains(&self)
    }
}

munjigi_protocol::shown_verbatim!(Capability);

fn unknown(name: &str) -> String {
    format!("`{name}` is not a capability")
}

impl JsonSchema for Capability {
    fn schema_name() -> Cow<'static, str> {
        "Capability".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "string", "enum": Self::ALL.map(<&str>::from).as_slice()})
    }
}

impl TryFrom<String> for Capability {
    type Error = String;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        name.parse()
    }
}
