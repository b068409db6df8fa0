//! The HTTP server of `munjigi ui`. Internal: not a stable interface.
//!
//! A request passes `connections`, which bounds it, and `guard`, which decides with `access` and
//! `address` whether it gets in. `routes` then maps it to `app` and `views`.

mod access;
mod address;
mod connections;
mod events;
mod extract;
mod guard;
mod reply;
mod routes;

use std::convert::Infallible;
use std::net::TcpListener;
use std::sync::Arc;

use munjigi_app::KnownRepositories;
use munjigi_protocol::Language;
use munjigi_views::ui::{Alarm, CannotServe};

use self::access::{Access, Carrier, Token};
use self::address::Address;
use self::events::Events;

pub struct Options {
    pub port: u16,
    /// What `--listen` says.
    pub listen: Option<String>,
    pub repositories: KnownRepositories,
    /// `None` has each page follow its browser.
    pub language: Option<Language>,
    /// Tells the person that someone else may have tried to get in.
    pub alarm: Box<dyn Fn(Alarm) + Send + Sync>,
}

pub struct Server {
    listeners: Vec<TcpListener>,
    site: Arc<Site>,
}

/// What all requests share.
pub struct Site {
    address: Address,
    access: Access,
    events: Events,
    repositories: Arc<KnownRepositories>,
    language: Option<Language>,
    alarm: Box<dyn Fn(Alarm) + Send + Sync>,
    /// Is in the address of each script and style, and differs at each start. So nothing that an
    /// earlier program on this port left in a browser's cache can stand in for them.
    edition: String,
}

/// An address that lets one browser in, once.
pub struct Link {
    pub url: String,
    code: Token,
}

impl Server {
    pub fn bind(options: Options) -> Result<Self, CannotServe> {
        let Options { port, listen, repositories, language, alarm } = options;
        hide_memory()?;
        let (address, listeners) = Address::bind(port, listen.as_deref())?;
        let repositories = Arc::new(repositories);
        let (events, access) = (Events::of(Arc::clone(&repositories)), Access::default());
        let edition = Token::short();
        let site = Site { address, access, events, repositories, language, alarm, edition };
        Ok(Self { listeners, site: site.into() })
    }

    pub fn site(&self) -> Arc<Site> {
        Arc::clone(&self.site)
    }

    /// Serves until the process ends.
    pub fn run(self) -> Result<Infallible, CannotServe> {
        connections::serve(self.listeners, routes::all(self.site)).map_err(CannotServe::Broken)
    }
}

impl Site {
    /// How the addresses that the person is shown begin.
    pub fn origin(&self) -> &str {
        &self.address.public
    }

    /// A link to show to the person.
    pub fn link(&self) -> Link {
        Link::at(self.origin(), self.access.new_code(Carrier::Screen, None))
    }

    /// A link to hand to the program that opens a browser on this machine.
    pub fn link_for_opener(&self) -> Link {
        Link::at(&self.address.local, self.access.new_code(Carrier::Arguments, None))
    }

    /// Shuts out whoever has used `link`, or tries to.
    pub fn withdraw(&self, link: &Link) {
        self.access.withdraw(&link.code);
        self.events.refresh_all();
    }
}

impl Link {
    /// The code is in the fragment, which reaches no server, proxy or log. The query makes the
    /// address one that no cache has.
    fn at(origin: &str, code: Token) -> Self {
        Self { url: format!("{origin}/?{}#{}", Token::short(), code.as_str()), code }
    }
}

/// Closes this process's memory and descriptors to the person's other processes, through `/proc`
/// and `ptrace` alike, and keeps them out of core files. macOS does so by itself.
fn hide_memory() -> Result<(), CannotServe> {
    #[cfg(target_os = "linux")]
    rustix::process::set_dumpable_behavior(rustix::process::DumpableBehavior::NotDumpable)
        .map_err(|error| CannotServe::Broken(error.into()))?;
    Ok(())
}
