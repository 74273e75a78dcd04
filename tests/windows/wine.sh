#!/usr/bin/env bash
# Builds and checks dist/tenphases-windows.zip, and then runs check.py, with Windows' own Python
# under Wine. It needs micromamba, and on Debian:
#   apt-get install --no-install-recommends wine wine64 gcc-mingw-w64-x86-64-win32
set -euo pipefail
cd "$(dirname "$0")/../.."

version=3.13 # as in the released downloads
home=${XDG_CACHE_HOME:-$HOME/.cache}/tenphases-wine
python=$home/python-$version
export WINEPREFIX=$home/prefix WINEDEBUG=-all WINEPATH="Z:${python//\//\\}\\Library\\bin"
# Python's `platform` module crashes Wine's wbemprox.
export WINEDLLOVERRIDES="mscoree=;mshtml=;wbemprox="

[[ -e $python/python.exe ]] ||
  micromamba create -q -y -p "$python" --platform win-64 -c conda-forge "python=$version"
# Wine 8 lacks this function, and `shutil` can do without it.
sed -i 's/hasattr(_winapi, "CopyFile2")/False/' "$python/Lib/shutil.py"

trap 'wineserver -k || true' EXIT
random_bytes=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
if [[ ! -e $random_bytes ]]; then
  wineboot -i
  wine winecfg -v win10
  # Wheels that are written in Rust need this library, which Wine 8 lacks.
  x86_64-w64-mingw32-gcc -shared -o "$random_bytes" -xc - -ladvapi32 <<'C'
#include <windows.h>
BOOLEAN WINAPI SystemFunction036(void *, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T size) {
  return SystemFunction036(bytes, size);
}
C
fi

# Wine's desktop starts from whichever process first needs it, and can hold that one's pipes open.
WINEDLLOVERRIDES+=";explorer.exe="

# Under Wine, Python needs pipes for its standard streams.
windows() { : | wine "$1" -X utf8 -u "${@:2}" 2>&1 | cat; }
windows "$python/python.exe" run.py download
windows build/venv/Scripts/python.exe -m tests.windows.check
