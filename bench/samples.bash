# shellcheck shell=bash disable=SC2154,SC2034
# The part of bench/compare that measures what samples cost, and how well they
# place time on source lines.

measure_samples() {
  local round run=(DWELL_OUT=/dev/null ./profiled "$argument")
  compile profiled "$wrapper"
  for ((round = 0; round < ${rounds:-9}; ++round)); do
    on_one_core with env "${run[@]}" >/dev/null &
    on_one_core without env DWELL_SAMPLES=0 "${run[@]}" >/dev/null
    wait $!
    paste with without >>samples.times
  done
  printf '%-8s CPU time with samples over without %s\n' "$program" "$(median_ratio samples.times)"
}

# Prints "PLACE 1" for each of perf's samples of the plain build. A place is the
# innermost file and line in the program, or the name of a library.
perf_places() {
  perf record --quiet --no-inherit -o perf.data -e cpu-clock:u -F 1999 ./plain "$1" >/dev/null
  perf script -i perf.data -F ip,dso >hits
  awk '$2 !~ /\/plain\)$/ { sub(/.*\//, "", $2); gsub(/[()]/, "", $2); print $2, 1 }' hits
  awk '$2 ~ /\/plain\)$/ { print "0x" $1 }' hits |
    "$(dirname "$(realpath "$(command -v "$clang")")")/llvm-symbolizer" --output-style=JSON -e plain |
    jq -r '.Symbol[0] | "\(.FileName | split("/") | last):\(.Line) 1"'
}

measure_lines() {
  hash perf || fail "lines needs perf"
  local long=$((8 * argument)) round
  compile plain "$clang" -g -no-pie
  compile profiled "$wrapper"
  perf_places $long >first
  perf_places $long >second
  cat first second >both
  [[ -s first && -s second ]] || fail "perf took no samples; see kernel.perf_event_paranoid"
  # The kernel's tick gives an eighth of perf's rate, so several runs are added.
  for ((round = 0; round < ${rounds:-8}; ++round)); do
    DWELL_OUT=runs/%p.dwell ./profiled $long >/dev/null
  done
  "$prefix/bin/dwell" export --format json runs | jq -r '
    def base: split("/") | last;
    .samples[] | select(.module != "[kernel]") | (.module | base) as $in | .frames[0] as $frame
    | "\(if $in == "profiled" then "\($frame.file | base):\($frame.line)" else $in end) \(.cpu_ns)"' >ours
  printf '%-8s dwell %s   perf with itself %s\n' "$program" "$(overlap both ours)" "$(overlap first second)"
}
