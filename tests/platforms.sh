#!/usr/bin/env bash
# Checks the other platforms from Debian on x86-64. As root, it installs what it needs.
#
#   tests/platforms.sh lint                   Compiles and lints for Windows and for Arm
#   tests/platforms.sh arm [ARGUMENTS]        `cargo test --lib ARGUMENTS` under QEMU
#   tests/platforms.sh windows [ARGUMENTS]    `cargo test ARGUMENTS` under Wine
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

case $mode in
lint)
    # Where rustup has no standard libraries to give, conda-forge's Rust brings them.
    if [[ -d $home/rust ]] || ! timeout 300 rustup target add "$arm" x86_64-pc-windows-msvc; then
        [[ -x $home/rust/bin/cargo ]] || micromamba create --yes --quiet --prefix "$home/rust" --channel conda-forge \
            {rust,"rust-std-$arm",rust-std-x86_64-pc-windows-msvc}=1.94.0
        PATH=$home/rust/bin:$PATH
    fi
    cargo clippy --locked --target "$arm" --target x86_64-pc-windows-msvc -- -D warnings
    ;;
arm)
    rustup target add "$arm"
    need aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    need qemu-aarch64 qemu-user
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=qemu-aarch64 QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
    # The other tests start the program themselves, which would need QEMU in the kernel's binfmt_misc.
    cargo test --locked --target "$arm" --lib "$@"
    ;;
windows)
    rustup target add x86_64-pc-windows-gnu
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
    cargo test --locked --target x86_64-pc-windows-gnu "$@"
    ;;
*)
    sed -n 's/^#   //p' tests/platforms.sh >&2
    exit 2
    ;;
esac
