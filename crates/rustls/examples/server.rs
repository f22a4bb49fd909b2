//! An HTTPS server that tells each client what was negotiated.
//!
//! ```sh
//! openssl req -x509 -newkey ed25519 -nodes -keyout key.pem -out cert.pem -subj /CN=localhost
//! cargo run --release -p quadrille-rustls --example server cert.pem key.pem 127.0.0.1:4433
//! curl --cacert cert.pem https://localhost:4433/
//! ```

use std::error::Error;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::time::Duration;

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [chain, key, address] = &arguments[..] else {
        return Err("usage: server CERT.pem KEY.pem ADDRESS:PORT".into());
    };

    let provider = quadrille_rustls::upgrade(rustls::crypto::aws_lc_rs::default_provider());
    let provider = quadrille_rustls::add_curve448(provider);
    let chain = CertificateDer::pem_file_iter(chain)?.collect::<Result<_, _>>()?;
    let config = ServerConfig::builder_with_provider(Arc::new(provider))
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(chain, PrivateKeyDer::from_pem_file(key)?)?;
    let config = Arc::new(config);

    let listener = TcpListener::bind(address)?;
    println!("listening on {}", listener.local_addr()?);
    loop {
        let ((socket, peer), config) = (listener.accept()?, config.clone());
        std::thread::spawn(move || {
            if let Err(error) = answer(socket, config) {
                eprintln!("{peer}: {error}");
            }
        });
    }
}

fn answer(socket: TcpStream, config: Arc<ServerConfig>) -> Result<(), Box<dyn Error>> {
    socket.set_read_timeout(Some(Duration::from_secs(10)))?;
    let mut tls = StreamOwned::new(ServerConnection::new(config)?, socket);
    for line in BufReader::new((&mut tls).take(16 * 1024)).lines() {
        if line?.is_empty() {
            break;
        }
    }
    let version = tls.conn.protocol_version().ok_or("no handshake")?;
    let group = tls.conn.negotiated_key_exchange_group().map(|group| group.name());
    let group = group.map_or("a resumed session".into(), |group| format!("{group:?}"));
    write!(tls, "HTTP/1.0 200 OK\r\nContent-Type: text/plain\r\n\r\n{version:?} with {group}\n")?;
    tls.conn.send_close_notify();
    Ok(tls.flush()?)
}
