//! One ssh connection: a code, one terminal, and nothing else.
//!
//! `russh` refuses every other kind of channel, and all forwarding, unless a handler allows it.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui_core::layout::Rect;
use russh::server::{self, Auth, ChannelOpenHandle, Handler, Msg, Session};
use russh::{Channel, ChannelId, ChannelWriteHalf, Error, Pty};
use tokio::net::TcpStream;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{self, Interval, MissedTickBehavior};

use super::call::{Arrival, Call, ClientId, Farewell};
use crate::net::code::Code;

use super::server::ServerContext;
use crate::engine::prose;
use crate::net::limits;
use crate::tui::console::{self, HAND_BACK, TAKE_OVER};
use crate::tui::{Depth, Input, Keyboard, Typed};

const NO_TERMINAL: &str = "the game needs a terminal; run the command in one, or add -t to it";
/// For a client to hang up, once it has been told to.
const LINGER: Duration = Duration::from_secs(2);
/// All that is read of a guest's environment.
const VARIABLES: [&str; 3] = ["TERM", "COLORTERM", "NO_COLOR"];

/// The way out to a guest's terminal.
struct Line {
    channel: ChannelWriteHalf<Msg>,
    frames: mpsc::Receiver<String>,
    farewell: oneshot::Receiver<Farewell>,
}

/// Bytes from a guest's terminal, and when they came.
type Packet = (Vec<u8>, Instant);

pub async fn attend(stream: TcpStream, from: IpAddr, id: ClientId, context: Arc<ServerContext>) {
    drop(stream.set_nodelay(true));
    let (seated, line) = oneshot::channel();
    let (keys, packets) = mpsc::channel(1);
    let handler = SshHandler::new(from, id, context.clone(), seated, keys);
    let mut session =
        Box::pin(async { server::start_stream(context.config.clone(), stream, handler).await?.1.await });
    let line = tokio::select! {
        _ = &mut session => None,
        line = time::timeout(limits::TIME_TO_LOG_IN, line) => line.ok().and_then(Result::ok),
    };
    context.admission(|admission| admission.settle(from));
    if let Some(line) = line {
        tokio::select! {
            _ = &mut session => {}
                () = listen(packets, id, &context) => {}
            () = async {
                drop(line.carry(id, &context).await);
                time::sleep(LINGER).await;
            } => {}
        }
    }
    drop(session);
    context.caller.send(Call::Leave(id)).await;
}

/// Passes on a guest's keys, no faster than the limit.
async fn listen(mut packets: mpsc::Receiver<Packet>, id: ClientId, context: &ServerContext) {
    let (mut keyboard, mut throttle) = (Keyboard::default(), throttle());
    loop {
        let packet = match keyboard.deadline() {
            Some(deadline) => time::timeout_at(deadline.into(), packets.recv())
                .await
                .unwrap_or(Some((Vec::new(), deadline))),
            None => packets.recv().await,
        };
        let Some((bytes, time)) = packet else { return };
        for typed in keyboard.read(&bytes, time) {
            throttle.tick().await;
            context.caller.send(Call::Typed(id, typed)).await;
        }
    }
}

fn throttle() -> Interval {
    let mut throttle = time::interval(limits::INPUT_GAP);
    throttle.set_missed_tick_behavior(MissedTickBehavior::Delay);
    throttle
}

impl Line {
    async fn carry(mut self, id: ClientId, context: &ServerContext) -> Result<(), Error> {
        let mut was_full = false;
        let frames = async {
            self.channel.data_bytes(TAKE_OVER).await?;
            while let Some(frame) = self.frames.recv().await {
                was_full |= self.frames.len() + 1 >= limits::FRAMES;
                self.channel.data_bytes(frame).await?;
                // The hosted game may have given up drawing for this guest.
                if self.frames.is_empty() && std::mem::take(&mut was_full) {
                    context.caller.send(Call::Typed(id, Typed::Press(Input::Repaint.into()))).await;
                }
            }
            Ok::<(), Error>(())
        };
        // A guest who has been sent away is not waited for, if they have stopped reading.
        let mut frames = Box::pin(frames);
        let farewell = tokio::select! {
            sent = &mut frames => sent.map(|()| self.farewell.try_recv().ok())?,
            farewell = &mut self.farewell => farewell.ok(),
        };
        let parting = async {
            self.channel
                .data_bytes(format!("{HAND_BACK}{}\r\n", farewell.unwrap_or(Farewell::Closed).words()))
                .await?;
            self.channel.exit_status(0).await?;
            self.channel.eof().await?;
            self.channel.close().await
        };
        drop(frames);
        time::timeout(LINGER, parting).await?
    }
}

struct SshHandler {
    from: IpAddr,
    id: ClientId,
    context: Arc<ServerContext>,
    /// Once it has been accepted.
    code: Option<Code>,
    has_opened: bool,
    /// From its opening until the screen is asked for.
    channel: Option<ChannelWriteHalf<Msg>>,
    window: Option<Rect>,
    variables: [String; VARIABLES.len()],
    /// Until the screen is asked for.
    seated: Option<oneshot::Sender<Line>>,
    keys: mpsc::Sender<Packet>,
    throttle: Interval,
}

impl SshHandler {
    fn new(
        from: IpAddr,
        id: ClientId,
        context: Arc<ServerContext>,
        seated: oneshot::Sender<Line>,
        keys: mpsc::Sender<Packet>,
    ) -> Self {
        Self {
            from,
            id,
            context,
            code: None,
            has_opened: false,
            channel: None,
            window: None,
            variables: Default::default(),
            seated: Some(seated),
            keys,
            throttle: throttle(),
        }
    }

    async fn try_code(&mut self, user: &str) -> Auth {
        let is_locked = self.context.admission(|admission| admission.is_locked(self.from, Instant::now()));
        if let Some(code) = Code::read(user).filter(|_| !is_locked) {
            let (reply, answer) = oneshot::channel();
            self.context.caller.send(Call::Knock(code, reply)).await;
            if answer.await == Ok(true) {
                self.code = Some(code);
                return Auth::Accept;
            }
        }
        if self.context.admission(|admission| admission.note_wrong_code(self.from, Instant::now())) {
            self.context.caller.send(Call::LockOut(self.from)).await;
        }
        // With nothing else on offer, a client gives up and says that permission is denied.
        Auth::Reject {
            proceed_with_methods: Some(self.context.config.methods.clone()),
            partial_success: false,
        }
    }

    fn note(&mut self, name: &str, value: &str) -> bool {
        let place = VARIABLES.iter().position(|known| *known == name);
        place.map(|place| self.variables[place] = value.chars().take(64).collect()).is_some()
    }

    async fn pass_on(&mut self, call: Call) {
        if self.seated.is_none() {
            self.throttle.tick().await;
            self.context.caller.send(call).await;
        }
    }

    fn refuse(&mut self, channel: ChannelId, session: &mut Session) -> Result<(), Error> {
        session.channel_failure(channel)?;
        if self.channel.take().is_some() { session.close(channel) } else { Ok(()) }
    }
}

impl Handler for SshHandler {
    type Error = Error;

    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        Ok(self.try_code(user).await)
    }

    /// For a client that will not try without one. Any password does.
    async fn auth_password(&mut self, user: &str, _: &str) -> Result<Auth, Error> {
        Ok(self.try_code(user).await)
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        if !std::mem::replace(&mut self.has_opened, true) {
            self.channel = Some(channel.split().1);
            reply.accept().await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.window = Some(console::window((columns, rows), limits::WINDOW));
        self.note("TERM", term);
        session.channel_success(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        if self.note(name, value) {
            session.channel_success(channel)
        } else {
            session.channel_failure(channel)
        }
    }

    /// What a guest gets for a shell is the game.
    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> Result<(), Error> {
        let Some((code, channel)) = self.code.zip(self.channel.take()) else {
            return session.channel_failure(id);
        };
        session.channel_success(id)?;
        let variable = |name: &str| {
            let place = VARIABLES.iter().position(|known| *known == name);
            place.map(|place| self.variables[place].clone()).unwrap_or_default()
        };
        let window = match console::unfit(&variable("TERM")).map_or(self.window.ok_or(NO_TERMINAL), Err) {
            Ok(window) => window,
            Err(cause) => {
                session.extended_data(id, 1, format!("{}.\r\n", prose::capital(cause)))?;
                session.exit_status_request(id, 1)?;
                return session.close(id);
            }
        };
        let depth = Depth::reported(variable);
        let (frames, farewell) = (mpsc::channel(limits::FRAMES), oneshot::channel());
        drop(
            self.seated
                .take()
                .map(|seated| seated.send(Line { channel, frames: frames.1, farewell: farewell.1 })),
        );
        self.pass_on(Call::Arrive(
            self.id,
            Arrival { code, window, depth, frames: frames.0, farewell: farewell.0 },
        ))
        .await;
        Ok(())
    }

    async fn exec_request(
        &mut self,
        channel: ChannelId,
        _: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.refuse(channel, session)
    }

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.refuse(channel, session)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn window_change_request(
        &mut self,
        _: ChannelId,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &mut Session,
    ) -> Result<(), Error> {
        let window = console::window((columns, rows), limits::WINDOW);
        self.window = self.window.and(Some(window));
        self.pass_on(Call::Resize(self.id, window)).await;
        Ok(())
    }

    async fn data(&mut self, _: ChannelId, packet: &[u8], _: &mut Session) -> Result<(), Error> {
        if self.seated.is_none() {
            drop(self.keys.send((packet.into(), Instant::now())).await);
        }
        Ok(())
    }

    async fn channel_close(&mut self, _: ChannelId, _: &mut Session) -> Result<(), Error> {
        self.pass_on(Call::Leave(self.id)).await;
        Ok(())
    }
}
