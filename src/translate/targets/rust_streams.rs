// Byte streams for Rust, where they are the same in every library.

//: import Context
use std::task::Context;

//: socket_failure
fn socket_failure(action: &str, error: std::io::Error) -> Error {
    let cause = match error.kind() {
        std::io::ErrorKind::AddrInUse => "the port is in use",
        std::io::ErrorKind::ConnectionRefused => "the connection was refused",
        std::io::ErrorKind::ConnectionReset => "the connection was reset",
        std::io::ErrorKind::BrokenPipe => "the other end is closed",
        _ => return format!("cannot {action}: {error}").into(),
    };
    format!("cannot {action}: {cause}").into()
}

//: Endpoint
/// A socket that any of its users may close, which ends the waits of the others.
struct Endpoint<T>(Mutex<Option<T>>, Signal);

impl<T> Endpoint<T> {
    fn new(socket: T) -> Self {
        Endpoint(Mutex::new(Some(socket)), Signal::default())
    }

    fn close(&self) {
        self.0.lock().unwrap().take();
        self.1.set(Value::None);
    }

    async fn perform<R>(&self, action: &str, mut poll: impl FnMut(&mut T, &mut Context) -> Poll<std::io::Result<R>>) -> Result<R, Error> {
        let done = std::future::poll_fn(|context| self.0.lock().unwrap().as_mut().map_or(Poll::Pending, |socket| poll(socket, context)));
        let closed = async {
            self.1.wait().await;
            Err(std::io::Error::other("it is closed"))
        };
        first_of(done, closed).await.map_err(|error| socket_failure(action, error))
    }
}

//: ByteStream
trait Duplex: AsyncRead + AsyncWrite + Send + Unpin {}
impl<T: AsyncRead + AsyncWrite + Send + Unpin> Duplex for T {}

/// Readers take turns by `unread`, and writers by `writing`.
struct ByteStream {
    socket: Endpoint<Box<dyn Duplex>>,
    unread: AsyncMutex<Vec<u8>>,
    writing: AsyncMutex<()>,
}

impl ByteStream {
    fn of(socket: impl Duplex + 'static) -> Value {
        let socket: Box<dyn Duplex> = Box::new(socket);
        Value::Object(Arc::new(ByteStream { socket: Endpoint::new(socket), unread: Default::default(), writing: Default::default() }))
    }

    /// Reads until `enough` says how many bytes to take, or the stream ends.
    async fn take(&self, enough: impl Fn(&[u8]) -> Option<usize>) -> Result<Option<String>, Error> {
        let mut unread = self.unread.lock().await;
        let mut chunk = vec![0; 32768];
        while enough(&unread).is_none() || self.socket.1.is_set() {
            match self.socket.perform("read", |socket, context| std::pin::pin!(socket.read(&mut chunk)).poll(context)).await? {
                0 => break,
                count => unread.extend(&chunk[..count]),
            }
        }
        let count = enough(&unread).unwrap_or(unread.len());
        Ok((count > 0).then(|| String::from_utf8_lossy(unread.drain(..count).as_slice()).into()))
    }
}

//: stream_read
async fn stream_read(stream: Value, size: Value) -> Result<Value, Error> {
    let size = integer(size)? as usize;
    let text = object::<ByteStream>(&stream)?.take(|unread| (!unread.is_empty()).then(|| size.min(unread.len()))).await?;
    Ok(text.map(Value::Text).unwrap_or_default())
}

//: stream_read_line
async fn stream_read_line(stream: Value) -> Result<Value, Error> {
    let line = object::<ByteStream>(&stream)?.take(|unread| Some(unread.iter().position(|&byte| byte == b'\n')? + 1)).await?;
    Ok(line.and_then(|line| line.lines().next().map(Value::from)).unwrap_or_default())
}

//: stream_write
async fn stream_write(stream: Value, text: Value) -> Result<(), Error> {
    let (stream, text) = (object::<ByteStream>(&stream)?, text.to_string());
    let _turn = stream.writing.lock().await;
    let mut rest = text.as_bytes();
    while !rest.is_empty() {
        rest = &rest[stream.socket.perform("write", |socket, context| std::pin::pin!(socket.write(rest)).poll(context)).await?..];
    }
    Ok(())
}

//: open_pipe
fn open_pipe() -> Value {
    let (near, far) = UnixStream::pair().unwrap();
    list(vec![ByteStream::of(near), ByteStream::of(far)])
}

//: Listener
struct Listener {
    socket: Endpoint<TcpListener>,
    accepting: AsyncMutex<()>,
    port: i64,
}

impl Listener {
    fn bind(host: &str, port: i64) -> Result<Listener, Error> {
        let bound = std::net::TcpListener::bind((host, port as u16)).map_err(|error| socket_failure("listen", error))?;
        let port = bound.local_addr().unwrap().port().into();
        Ok(Listener { socket: Endpoint::new(adopt_listener(bound)), accepting: Default::default(), port })
    }
}

//: listen_on
fn listen_on(address: Vec<Value>) -> Result<Value, Error> {
    let host = address.get(1).map_or("127.0.0.1".into(), Value::to_string);
    Ok(Value::Object(Arc::new(Listener::bind(&host, integer(address[0].clone())?)?)))
}

//: accept_from
async fn accept_from(listener: Value) -> Result<Value, Error> {
    let listener = object::<Listener>(&listener)?;
    let _turn = listener.accepting.lock().await;
    Ok(ByteStream::of(listener.socket.perform("accept", |socket, context| poll_accept(socket, context)).await?))
}

//: connect_to
async fn connect_to(host: Value, port: Value) -> Result<Value, Error> {
    let connected = TcpStream::connect((host.to_string().as_str(), integer(port)? as u16)).await;
    connected.map(ByteStream::of).map_err(|error| socket_failure("connect", error))
}
