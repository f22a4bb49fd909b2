//! Handshakes with `openssl s_server` and `s_client` on loopback, each side showing a certificate.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::common::{Identity, everything, hybrids, versions_and_groups};
use rustls::pki_types::pem::PemObject;
use rustls::{ClientConnection, CommonState, NamedGroup, ServerConnection, StreamOwned};
use rustls::{SupportedProtocolVersion, version::TLS13};
use tempfile::TempDir;

/// How `openssl req` makes each kind of certificate. The last stays with the other provider.
const CERTIFICATES: [&str; 7] = [
    "-newkey ed25519",
    "-newkey ed448",
    "-newkey ec -pkeyopt ec_paramgen_curve:P-384 -sha256",
    "-newkey ec -pkeyopt ec_paramgen_curve:P-384 -sha384",
    "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -sha256",
    "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -sha384",
    "-newkey rsa:2048",
];
const PATIENCE: Option<Duration> = Some(Duration::from_secs(60));

/// Kills a child that a failed assertion would leave running.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

fn openssl(folder: &TempDir, arguments: &str) -> Running {
    let mut command = Command::new("openssl");
    command.args(arguments.split_whitespace()).current_dir(folder).stderr(Stdio::null());
    Running(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("openssl"))
}

struct Case<'a> {
    folder: &'a TempDir,
    identity: &'a Identity,
    version: &'static SupportedProtocolVersion,
    group: NamedGroup,
}

impl Case<'_> {
    /// The options that both of OpenSSL's ends take.
    fn options(&self) -> String {
        let version = if self.version == &TLS13 { "-tls1_3" } else { "-tls1_2" };
        let first = match self.group {
            NamedGroup::secp256r1 => "prime256v1".into(),
            group if group == hybrids()[2] => "SecP384r1MLKEM1024".into(),
            group => format!("{group:?}"),
        };
        let rest = ["secp384r1", "prime256v1"].into_iter().filter(|other| *other != first);
        let groups = rest.fold(first.clone(), |list, group| format!("{list}:{group}"));
        format!(
            "{version} -groups {groups} -cert cert.pem -key key.pem -CAfile cert.pem \
             -verify_return_error -verify_quiet -sigalgs ed25519:ed448:ecdsa_secp384r1_sha384:\
             ecdsa_secp256r1_sha256:rsa_pss_rsae_sha256"
        )
    }

    fn check(&self, connection: &CommonState) {
        assert_eq!(connection.protocol_version(), Some(self.version.version));
        assert_eq!(connection.negotiated_key_exchange_group().unwrap().name(), self.group);
        assert_eq!(connection.peer_certificates().unwrap()[0], self.identity.certificate);
    }
}

fn for_each_case(test: impl Fn(&Case<'_>)) {
    for kind in CERTIFICATES {
        let folder = TempDir::new().unwrap();
        let request = format!(
            "req -x509 {kind} -nodes -keyout key.pem -out cert.pem -subj /CN=localhost \
             -addext subjectAltName=DNS:localhost -addext basicConstraints=critical,CA:FALSE"
        );
        assert!(openssl(&folder, &request).0.wait().unwrap().success());
        let identity = Identity {
            certificate: PemObject::from_pem_file(folder.path().join("cert.pem")).unwrap(),
            key: PemObject::from_pem_file(folder.path().join("key.pem")).unwrap(),
        };
        for (version, group) in versions_and_groups() {
            // Shown only if the case fails.
            println!("{kind}, {version:?}, {group:?}");
            test(&Case { folder: &folder, identity: &identity, version, group });
        }
    }
}

#[test]
#[ignore = "needs the command of OpenSSL 3.5 or later"]
fn as_a_client_of_s_server() {
    for_each_case(|case| {
        let options = case.options();
        let command = format!("s_server -accept 127.0.0.1:0 -naccept 1 -rev -Verify 1 {options}");
        let mut server = openssl(case.folder, &command);
        let mut lines = BufReader::new(server.0.stdout.take().unwrap()).lines();
        let address =
            lines.find_map(|line| line.unwrap().strip_prefix("ACCEPT ").map(String::from));
        let socket = TcpStream::connect(address.expect("s_server listens")).unwrap();
        socket.set_read_timeout(PATIENCE).unwrap();

        let config = case.identity.client(everything(), case.group, case.version);
        let connection = ClientConnection::new(config, "localhost".try_into().unwrap()).unwrap();
        let (mut tls, mut answer) = (StreamOwned::new(connection, socket), [0; 6]);
        tls.write_all(b"hello\n").unwrap();
        tls.read_exact(&mut answer).unwrap();
        assert_eq!(&answer, b"olleh\n");
        case.check(&tls.conn);
    });
}

#[test]
#[ignore = "needs the command of OpenSSL 3.5 or later"]
fn as_a_server_of_s_client() {
    for_each_case(|case| {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (address, options) = (listener.local_addr().unwrap(), case.options());
        let command =
            format!("s_client -connect {address} -quiet -verify_hostname localhost {options}");
        let mut client = openssl(case.folder, &command);
        listener.set_nonblocking(true).unwrap();
        let socket = loop {
            assert_eq!(client.0.try_wait().unwrap(), None, "s_client did not connect");
            match listener.accept() {
                Ok((socket, _)) => break socket,
                Err(_) => std::thread::sleep(Duration::from_millis(2)),
            }
        };
        socket.set_nonblocking(false).unwrap();
        socket.set_read_timeout(PATIENCE).unwrap();

        let config = case.identity.server(everything(), case.group);
        let mut tls = StreamOwned::new(ServerConnection::new(config).unwrap(), socket);
        tls.write_all(b"hello\n").unwrap();
        tls.conn.send_close_notify();
        tls.flush().unwrap();
        let received = std::io::read_to_string(client.0.stdout.take().unwrap()).unwrap();
        assert_eq!(received, "hello\n");
        case.check(&tls.conn);
    });
}
