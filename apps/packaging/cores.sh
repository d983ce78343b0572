# Sourced by scripts.
# shellcheck shell=bash

# Prints the cores that this process may use, within the CPU quotas of its cgroup and those above.
usable_cores() {
  local root=${1%/} cores path folder quota period
  cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
  for path in $(sed -nE 's/^[0-9]+:((.*,)?cpu(,.*)?)?://p' "$root/proc/self/cgroup" 2>/dev/null || true); do
    for ((;;)); do
      folder=$root/sys/fs/cgroup
      read -r -d '' quota period <<<"$(cat "$folder$path/cpu.max" \
        "$folder/cpu$path"/cpu.cfs_{quota,period}_us 2>/dev/null)" || true
      if [[ $quota == [1-9]* ]] && ((quota < cores * period)); then
        cores=$(((quota + period - 1) / period))
      fi
      [[ $path == */* ]] || break
      path=${path%/*}
    done
  done
  echo "$cores"
}
