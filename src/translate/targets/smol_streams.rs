// Sockets for Smol.

//: import AsyncRead
use smol::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
//: import TcpStream
use smol::net::TcpStream;
//: import UnixStream
use smol::net::unix::UnixStream;

//: TcpListener
type TcpListener = smol::Async<std::net::TcpListener>;

//: adopt_listener
fn adopt_listener(bound: std::net::TcpListener) -> TcpListener {
    TcpListener::new(bound).unwrap()
}

//: poll_accept
fn poll_accept(listener: &TcpListener, context: &mut Context) -> Poll<std::io::Result<TcpStream>> {
    loop {
        match listener.get_ref().accept() {
            Err(error) if error.kind() == std::io::ErrorKind::WouldBlock => std::task::ready!(listener.poll_readable(context))?,
            accepted => return Poll::Ready(accepted?.0.try_into()),
        }
    }
}
