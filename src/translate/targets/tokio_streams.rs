// Sockets for Tokio.

//: import AsyncRead
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
//: import TcpListener
use tokio::net::TcpListener;
//: import TcpStream
use tokio::net::TcpStream;
//: import UnixStream
use tokio::net::UnixStream;

//: adopt_listener
fn adopt_listener(bound: std::net::TcpListener) -> TcpListener {
    bound.set_nonblocking(true).unwrap();
    TcpListener::from_std(bound).unwrap()
}

//: poll_accept
fn poll_accept(listener: &TcpListener, context: &mut Context) -> Poll<std::io::Result<TcpStream>> {
    listener.poll_accept(context).map_ok(|(stream, _)| stream)
}
