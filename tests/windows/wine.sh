#!/usr/bin/env bash
# Runs check.py on Windows' own Python, under Wine. It needs micromamba, and on Debian:
#   apt-get install --no-install-recommends wine wine64 gcc-mingw-w64-x86-64-win32
set -euo pipefail
cd "$(dirname "$0")/../.."

home=${XDG_CACHE_HOME:-$HOME/.cache}/tenphases-wine
python=$home/python
windows_path() { echo "Z:${1//\//\\}"; }
export WINEPREFIX=$home/prefix WINEDEBUG=-all
# Python's `platform` module crashes Wine's wbemprox.
export WINEDLLOVERRIDES="mscoree=;mshtml=;wbemprox="
WINEPATH=$(windows_path "$python/Library/bin")
PYTHONPATH=$(windows_path "$PWD/src")

[[ -e $python/python.exe ]] ||
  micromamba create -q -y -p "$python" --platform win-64 -c conda-forge python=3.12 pip

# pip judges markers by this machine, so those of Windows are applied here.
python3 -c 'import tomllib
needed = tomllib.load(open("pyproject.toml", "rb"))["project"]["dependencies"]
print(*(each for each in needed if "uvloop" not in each), "colorama", sep="\n")' >"$home/needed.txt"
python3 -m pip install --quiet --no-warn-conflicts --upgrade --no-compile --target "$python/Lib/site-packages" \
  --platform win_amd64 --python-version 3.12 --only-binary=:all: \
  -r "$home/needed.txt" -c constraints.txt

trap 'wineserver -k || true' EXIT
random_bytes=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
if [[ ! -e $random_bytes ]]; then
  wineboot -i
  wine winecfg -v win10
fi
# Wheels that are written in Rust need this library, which Wine 8 lacks.
[[ -e $random_bytes ]] || x86_64-w64-mingw32-gcc -shared -o "$random_bytes" -xc - -ladvapi32 <<'C'
#include <windows.h>
BOOLEAN WINAPI SystemFunction036(void *, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T size) {
  return SystemFunction036(bytes, size);
}
C

export WINEPATH PYTHONPATH
: | wine "$python/python.exe" -X utf8 -u tests/windows/check.py 2>&1 | cat
