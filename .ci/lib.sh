# Sourced by the scripts of this folder. They run from the repository's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# install_once DIR PIN... runs the calling script's install_into on an empty DIR,
# unless the script and the PIN files are as they were when that last succeeded.
install_once() {
  local dir=$PWD/$1 pins
  shift
  pins=$(cat ".ci/${0##*/}" "$@" | cksum)
  if [[ -f $dir/.pins && $(<"$dir/.pins") == "$pins" ]]; then
    return
  fi
  rm -rf "$dir"
  install_into "$dir"
  echo "$pins" >"$dir/.pins"
}
