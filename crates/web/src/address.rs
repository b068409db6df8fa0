//! Where the server listens, and the names that it answers to.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener, ToSocketAddrs, UdpSocket};

use axum::http::Uri;
use axum::http::uri::Authority;
use munjigi_views::ui::CannotServe;

/// Links name it by number. `localhost` is also `::1`, where another program may have the port.
const LOOPBACK: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);

pub(crate) struct Address {
    /// The origin for a browser on this machine.
    pub(crate) local: String,
    /// The origin for any other. It is the same without `--listen`.
    pub(crate) public: String,
    /// The host that `--listen` names.
    name: Option<String>,
}

impl Address {
    /// Listens on loopback, and on `listen`: a host, a host and port, or the address of a proxy on
    /// this machine.
    pub(crate) fn bind(
        port: u16,
        listen: Option<&str>,
    ) -> Result<(Self, Vec<TcpListener>), CannotServe> {
        let Some(given) = listen else { return Self::bind_to(LOOPBACK, port) };
        let bad = || CannotServe::BadAddress(given.to_owned());
        if let Ok(ip) = given.parse() {
            return Self::bind_to(ip, port);
        }
        let uri: Uri = given.parse().map_err(|_| bad())?;
        let authority =
            uri.authority().filter(|_| matches!(uri.path(), "" | "/")).ok_or_else(bad)?;
        let (host, port_given) = (host_of(authority), authority.port_u16());
        let (public, (address, listeners)) = match uri.scheme_str() {
            Some(scheme @ ("http" | "https")) => {
                (format!("{scheme}://{authority}"), Self::bind_to(LOOPBACK, port)?)
            }
            None if port_given.is_some() || authority.as_str() == authority.host() => {
                let port = port_given.unwrap_or(port);
                if let Some(ip) = host.parse().ok().or((host == "localhost").then_some(LOOPBACK)) {
                    return Self::bind_to(ip, port);
                }
                let found = (&*host, port).to_socket_addrs().map_err(|_| bad())?;
                let bound = Self::bind_to(found.min().ok_or_else(bad)?.ip(), port)?;
                let port = bound.1[0].local_addr().map_err(CannotServe::Broken)?.port();
                (format!("http://{host}:{port}"), bound)
            }
            _ => return Err(bad()),
        };
        Ok((Self { public, name: Some(host), ..address }, listeners))
    }

    fn bind_to(ip: IpAddr, port: u16) -> Result<(Self, Vec<TcpListener>), CannotServe> {
        let bind = |address: SocketAddr| {
            TcpListener::bind(address).map_err(|error| CannotServe::CannotListen { address, error })
        };
        let mut listeners = vec![bind((ip, port).into())?];
        let port = listeners[0].local_addr().map_err(CannotServe::Broken)?.port();
        if ip != LOOPBACK && !ip.is_unspecified() {
            listeners.push(bind((LOOPBACK, port).into())?);
        }
        let reachable = if ip.is_unspecified() { outward_ip().unwrap_or(LOOPBACK) } else { ip };
        let origin = |ip| format!("http://{}", SocketAddr::new(ip, port));
        Ok((Self { local: origin(LOOPBACK), public: origin(reachable), name: None }, listeners))
    }

    /// DNS rebinding needs a name whose address the attacker controls. A number has none, browsers
    /// keep `localhost` on this machine, and Tailscale alone answers for `ts.net`. Any port will
    /// do, since a tunnel may have another.
    pub(crate) fn answers_to(&self, host: &str) -> bool {
        let authority = host.parse::<Authority>().ok().filter(|_| !host.contains('@'));
        authority.as_ref().map(host_of).is_some_and(|host| {
            host.parse::<IpAddr>().is_ok()
                || host == "localhost"
                || host.ends_with(".ts.net")
                || Some(host) == self.name
        })
    }
}

fn host_of(authority: &Authority) -> String {
    authority.host().trim_matches(['[', ']']).to_ascii_lowercase()
}

/// This machine's address on its default route. Connecting a UDP socket sends nothing.
fn outward_ip() -> io::Result<IpAddr> {
    const ANY_OTHER_HOST: (Ipv4Addr, u16) = (Ipv4Addr::new(192, 0, 2, 1), 9);
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))?;
    socket.connect(ANY_OTHER_HOST)?;
    Ok(socket.local_addr()?.ip())
}
