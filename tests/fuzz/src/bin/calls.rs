//! The target for libFuzzer. `BACKEND` names the back end as it prints: `scalar`, `SSE2`, `AVX2`, `AVX-512`.
#![no_main]

use hitmask::Backend;

fn pin_backend() {
    if let Ok(name) = std::env::var("BACKEND") {
        let backend = Backend::available().find(|backend| backend.to_string() == name);
        backend.expect("this CPU has that back end").pin().expect("it is available");
    }
    eprintln!("back end: {}", Backend::active());
}

libfuzzer_sys::fuzz_target!(init: pin_backend(), |bytes: &[u8]| hitmask_fuzz::check(bytes));
