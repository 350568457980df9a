#!/usr/bin/env bash
# Checks the other platforms from Debian on x86-64. As root, it installs what it needs.
#
#   tests/platforms.sh lint               Compiles and lints for Windows and for Arm
#   tests/platforms.sh arm [ARGUMENTS]    `cargo test ARGUMENTS` under QEMU
#   tests/platforms.sh windows [ARGUMENTS]    The same under Wine
set -euo pipefail
cd "$(dirname "$0")/.."

home=$(realpath -m "${CARGO_TARGET_DIR:-target}")/platforms
export CARGO_TARGET_DIR=$home/target
arm=aarch64-unknown-linux-gnu
mode=${1:-}
shift || true

# Takes a program and the packages that bring it.
need() {
    command -v "$1" > /dev/null && return
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${@:2}"
}

# The standard libraries come from rustup or, where that has none to give, with conda-forge's Rust.
if [[ -d $home/rust ]] || ! timeout 120 rustup target add "$arm" x86_64-pc-windows-{gnu,msvc} 2> /dev/null; then
    [[ -x $home/rust/bin/cargo ]] || micromamba create --yes --quiet --prefix "$home/rust" --channel conda-forge \
        {rust,rust-src,"rust-std-$arm",rust-std-x86_64-pc-windows-msvc}=1.94.0
    PATH=$home/rust/bin:$PATH
fi

case $mode in
lint)
    cargo clippy --locked --all-targets --target "$arm" --target x86_64-pc-windows-msvc -- -D warnings
    ;;
arm)
    need aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    need qemu-aarch64 qemu-user
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=qemu-aarch64 QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
    # The tests of the command line start the program themselves, which needs binfmt_misc.
    cargo test --locked --target "$arm" --lib "$@"
    ;;
windows)
    need x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64
    need wine wine wine64
    export WINEPREFIX=$home/wine WINEDEBUG=-all WINEPATH=$home CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine
    # Wine 8 lacks the library from which Rust takes its random numbers.
    mkdir -p "$home"
    x86_64-w64-mingw32-gcc -shared -o "$home/bcryptprimitives.dll" -x c - -ladvapi32 <<< '
        unsigned char SystemFunction036(void *bytes, unsigned long count);
        __declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) {
            return SystemFunction036(bytes, count);
        }'
    if [[ -d $home/rust ]]; then
        export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_unwind,test
    fi
    cargo test --locked --target x86_64-pc-windows-gnu "$@"
    ;;
*)
    sed -n 's/^#   //p' tests/platforms.sh >&2
    exit 2
    ;;
esac
