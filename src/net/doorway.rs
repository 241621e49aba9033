//! Where the host listens, and how a guest is told to get there.

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};

use super::HostError;
use super::code::Code;

const USUAL_PORT: u16 = 1879;
/// How many are tried from there, in case other games are being hosted.
const PORTS: u16 = 20;

pub fn bind(listen: Option<SocketAddr>, port: Option<u16>) -> Result<TcpListener, HostError> {
    let loopback = |port| SocketAddr::from((Ipv4Addr::LOCALHOST, port));
    let bind = |address| TcpListener::bind(address).map_err(|error| HostError::Listen(address, error));
    if let Some(address) = listen.or(port.map(loopback)) {
        return bind(address);
    }
    let is_taken =
        |tried: &_| matches!(tried, Err(HostError::Listen(_, error)) if error.kind() == ErrorKind::AddrInUse);
    let mut usual = (USUAL_PORT..USUAL_PORT + PORTS).map(loopback).map(bind);
    usual.find(|tried| !is_taken(tried)).unwrap_or_else(|| bind(loopback(0)))
}

pub struct Doorway {
    pub address: SocketAddr,
    /// The name that the host has given for guests to use, perhaps with a port.
    public: Option<String>,
    /// This machine, as the commands name it if there is no public name.
    own_name: IpAddr,
    pub fingerprint: String,
}

impl Doorway {
    pub(super) fn new(address: SocketAddr, public: Option<String>, fingerprint: String) -> Self {
        Self { address, public, own_name: own_name(address.ip()), fingerprint }
    }

    pub const fn port(&self) -> u16 {
        self.address.port()
    }

    /// With a public name, a tunnel brings guests in even so.
    pub const fn is_closed_to_others(&self) -> bool {
        self.address.ip().is_loopback() && self.public.is_none()
    }

    /// Every interface if it is on loopback, and otherwise loopback.
    pub(super) fn other_address(&self) -> SocketAddr {
        (
            if self.address.ip().is_loopback() { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST },
            self.port(),
        )
            .into()
    }

    pub(super) fn move_to(&mut self, address: SocketAddr) {
        (self.address, self.own_name) = (address, own_name(address.ip()));
    }

    pub(super) fn command(&self, code: Code) -> String {
        let name = self.public.clone().unwrap_or_else(|| self.own_name.to_string());
        let with_port = name.rsplit_once(':').filter(|_| name.parse::<IpAddr>().is_err());
        let (name, port) = with_port
            .and_then(|(name, port)| Some((name, port.parse().ok()?)))
            .unwrap_or((&name, self.port()));
        format!("ssh -p {port} {code}@{}", name.trim_matches(['[', ']']))
    }
}

/// For a host on every interface, its address on the likeliest network.
fn own_name(listening: IpAddr) -> IpAddr {
    if !listening.is_unspecified() {
        return listening;
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let usable = interfaces.iter().filter(|interface| !interface.is_loopback() && !interface.is_link_local());
    // Bridges for containers are mostly in 172.16/12, and lead nowhere.
    let rank = |ip: &IpAddr| match ip {
        IpAddr::V4(ip) => u8::from(ip.is_private() && ip.octets()[0] == 172),
        IpAddr::V6(_) => 2,
    };
    let reachable = usable.map(if_addrs::Interface::ip).filter(|ip| ip.is_ipv4() || listening.is_ipv6());
    reachable.min_by_key(rank).unwrap_or(Ipv4Addr::LOCALHOST.into())
}
