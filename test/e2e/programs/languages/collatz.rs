//! A method, a generic function and a panic that unwinds through a frame.

use std::hint::black_box;

struct Orbit(u64);

impl Orbit {
    #[inline(never)]
    fn step(&mut self) {
        self.0 = if self.0 % 2 == 0 {
            self.0 / 2
        } else {
            3 * self.0 + 1
        };
    }
}

#[inline(never)]
fn length<T: Into<u64>>(start: T) -> u32 {
    let mut orbit = Orbit(start.into());
    assert!(orbit.0 > 0);
    let mut steps = 0;
    while orbit.0 != 1 {
        orbit.step();
        steps += 1;
    }
    steps
}

#[inline(never)]
fn show(steps: u32) {
    println!("{steps}");
}

fn main() {
    assert!(std::panic::catch_unwind(|| length(black_box(0u8))).is_err());
    show(length(black_box(27u8)));
}
