//! Plays a session in a window, or in a canvas on the web.

use std::fmt;
use std::num::NonZeroU32;
use std::rc::Rc;

use heading::{UVec2, Vec2};
use heading_view::Frame;
use softbuffer::{Context, Surface};
use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{DeviceEvent, DeviceId, KeyEvent, MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{CursorGrabMode, CursorIcon, Fullscreen, WindowId};

use crate::devices::Button;
use crate::gamepad::{Gamepads, PadEvent};
use crate::pacer::Pacer;
use crate::player::Player;
use crate::{Error, Session};

const WEB: bool = cfg!(target_arch = "wasm32");

/// Plays a [`Session`] with the keyboard, the mouse and gamepads. On the web it is a canvas that
/// is added to the page.
pub struct Window {
    events: EventLoop<()>,
    title: String,
    size: UVec2,
    each_frame: Box<dyn FnMut(&mut Session)>,
}

impl Window {
    /// Finds the display for a window of 1280 × 720, which is not yet opened. A program may do
    /// this once.
    ///
    /// # Errors
    /// If there is no display.
    pub fn new(title: &str) -> Result<Self, Error> {
        let events = find_display().map_err(Error::NoDisplay)?;
        Ok(Self {
            events,
            title: title.into(),
            size: UVec2::new(1280, 720),
            each_frame: Box::new(|_| ()),
        })
    }

    /// Sets the size that it opens at, before the display's own scaling.
    #[must_use]
    pub fn size(self, size: impl Into<UVec2>) -> Self {
        Self { size: size.into(), ..self }
    }

    /// Calls a function before every frame, paused or not, which may replace the session.
    #[must_use]
    pub fn each_frame(self, call: impl FnMut(&mut Session) + 'static) -> Self {
        Self { each_frame: Box::new(call), ..self }
    }

    /// Opens the window and plays until it is closed. On the web it returns at once, and play
    /// goes on.
    ///
    /// # Errors
    /// If the window system fails, or if a recording could not be written.
    pub fn play(self, session: Session) -> Result<(), Error> {
        let Self { events, title, size, each_frame } = self;
        let (player, gamepads) = (Player::new(session), Gamepads::new());
        App { player, title, size, each_frame, screen: None, gamepads, result: Ok(()) }.run(events)
    }
}

impl fmt::Debug for Window {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Window").field("title", &self.title).finish_non_exhaustive()
    }
}

struct App {
    player: Player,
    title: String,
    size: UVec2,
    each_frame: Box<dyn FnMut(&mut Session)>,
    screen: Option<Screen>,
    gamepads: Gamepads,
    result: Result<(), Error>,
}

/// What exists only while the window is open.
struct Screen {
    window: Rc<winit::window::Window>,
    surface: Surface<Rc<winit::window::Window>, Rc<winit::window::Window>>,
    opened: Instant,
    pacer: Pacer,
    holds_mouse: bool,
}

fn find_display() -> Result<EventLoop<()>, String> {
    // winit panics without this library, which small X11 systems lack.
    #[cfg(target_os = "linux")]
    {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let is_x11 = is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") && !is_set("WAYLAND_SOCKET");
        if is_x11 && xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
            return Err("X11 needs the library libxkbcommon-x11".into());
        }
    }
    EventLoop::new().map_err(|error| {
        // The cause comes after a place in winit's source.
        let text = error.to_string();
        text.split_once(": ").map_or(&*text, |(_, cause)| cause).trim_end_matches('.').into()
    })
}

fn failed(cause: impl fmt::Display) -> Error {
    Error::Window(cause.to_string())
}

impl Screen {
    fn open(events: &ActiveEventLoop, title: &str, size: UVec2) -> Result<Self, Error> {
        let attributes = winit::window::Window::default_attributes()
            .with_title(title)
            .with_cursor(CursorIcon::Crosshair)
            .with_inner_size(LogicalSize::new(size.x, size.y));
        #[cfg(target_arch = "wasm32")]
        let attributes =
            winit::platform::web::WindowAttributesExtWebSys::with_append(attributes, true);
        let window = Rc::new(events.create_window(attributes).map_err(failed)?);
        let context = Context::new(window.clone()).map_err(failed)?;
        let surface = Surface::new(&context, window.clone()).map_err(failed)?;
        // A browser paces the frames itself, so there the grid of moments need only be fine.
        let refresh =
            window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        let refresh =
            refresh.map(|millihertz| (millihertz + 500) / 1000).filter(|&hertz| hertz >= 20);
        let pacer = Pacer::new(if WEB { 1000.0 } else { refresh.unwrap_or(60).into() });
        Ok(Self { window, surface, opened: Instant::now(), pacer, holds_mouse: false })
    }

    fn draw(&mut self, player: &mut Player) -> Result<(), Error> {
        let pace = self.pacer.frame(self.opened.elapsed(), player.session.stage.world.dt().recip());
        let size = self.window.inner_size();
        let (Some(width), Some(height)) =
            (NonZeroU32::new(size.width), NonZeroU32::new(size.height))
        else {
            return Ok(());
        };
        self.surface.resize(width, height).map_err(failed)?;
        let mut pixels = self.surface.buffer_mut().map_err(failed)?;
        player.frame(&pace, &mut Frame::new(&mut pixels, size.width, size.height).map_err(failed)?);
        pixels.present().map_err(failed)
    }

    fn hold_mouse(&mut self, hold: bool) {
        let grab = |mode| self.window.set_cursor_grab(mode).is_ok();
        // Each platform has one of the two ways.
        self.holds_mouse = hold && (grab(CursorGrabMode::Locked) || grab(CursorGrabMode::Confined));
        if !hold {
            grab(CursorGrabMode::None);
        }
        self.window.set_cursor_visible(!self.holds_mouse);
    }
}

impl App {
    #[cfg(not(target_arch = "wasm32"))]
    fn run(mut self, events: EventLoop<()>) -> Result<(), Error> {
        events.run_app(&mut self).map_err(failed)?;
        self.result.and(self.player.session.stop_recording())
    }

    #[cfg(target_arch = "wasm32")]
    fn run(self, events: EventLoop<()>) -> Result<(), Error> {
        winit::platform::web::EventLoopExtWebSys::spawn_app(events, self);
        Ok(())
    }

    fn stop_on(&mut self, events: &ActiveEventLoop, result: Result<(), Error>) {
        if result.is_err() {
            self.result = result;
            events.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let screen = Screen::open(events, &self.title, self.size);
        let opened = screen.map(|screen| self.screen = Some(screen));
        self.stop_on(events, opened);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = &mut self.screen else { return };
        let player = &mut self.player;
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::Focused(false) => {
                player.devices.release_all();
                screen.hold_mouse(false);
            }
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, repeat: false, .. },
                is_synthetic: false,
                ..
            } => {
                player.devices.set(Button::Key(key), state.is_pressed());
                match key {
                    _ if !state.is_pressed() => {}
                    KeyCode::Escape if screen.holds_mouse || WEB => screen.hold_mouse(false),
                    KeyCode::Escape => events.exit(),
                    KeyCode::F11 => {
                        let windowed = screen.window.fullscreen().is_none();
                        screen
                            .window
                            .set_fullscreen(windowed.then_some(Fullscreen::Borderless(None)));
                    }
                    _ => player.command(key),
                }
            }
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => {
                player.devices.set(Button::Mouse, state.is_pressed());
                screen.hold_mouse(player.wants_mouse());
            }
            WindowEvent::CursorMoved { position, .. } if !screen.holds_mouse => {
                player.devices.point_at(Vec2::new(position.x as f32, position.y as f32));
            }
            WindowEvent::RedrawRequested if !events.exiting() => {
                while let Some(event) = self.gamepads.next_event() {
                    match event {
                        PadEvent::Button(button, down) => player.devices.set(button, down),
                        PadEvent::Command(key) => player.command(key),
                        PadEvent::Sticks(left, right) => player.devices.tilt(left, right),
                        PadEvent::Unplugged => player.devices.release_all(),
                    }
                }
                (self.each_frame)(&mut player.session);
                if screen.holds_mouse && !player.wants_mouse() {
                    screen.hold_mouse(false);
                }
                let drawn = screen.draw(player);
                self.stop_on(events, drawn);
            }
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (counts, _) } = event
            && self.screen.as_ref().is_some_and(|screen| screen.holds_mouse)
        {
            self.player.devices.look_by(counts as f32);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(screen) = &self.screen else { return };
        let due = screen.opened + screen.pacer.next_frame();
        if WEB || Instant::now() >= due {
            screen.window.request_redraw();
            events.set_control_flow(ControlFlow::Wait);
        } else {
            events.set_control_flow(ControlFlow::WaitUntil(due));
        }
    }
}
