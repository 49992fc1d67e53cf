# shellcheck shell=bash disable=SC2154,SC2034
# The part of bench/compare that compares dwell's figures with other tools'.

measure_counts() {
  case $program in
    script) printf '%-8s left out: its calls depend on addresses\n' "$program" && return ;;
    threads | children) printf '%-8s left out: the counter follows one thread\n' "$program" && return ;;
  esac
  "$clang" -O2 -x c -c "$bench/programs/CallCounter.c" -o counter.o
  compile counted "$clang" -no-pie -finstrument-functions-after-inlining counter.o
  compile profiled "$wrapper"
  ./counted "$argument" >/dev/null
  DWELL_OUT=run.dwell ./profiled "$argument" >/dev/null
  # clang adds no hooks to the initialisers that it generates, so leave them out.
  exported run.dwell calls | grep -vE '^(_GLOBAL__sub_I_|__cxx_global_)' >ours
  nm --defined-only counted >symbols

  printf '%-8s ' "$program"
  # An address may have several symbols; take the one that dwell knows.
  awk 'FILENAME == "ours" { ours[$1] += $2; next }
       FILENAME == "symbols" { if (!($1 in name) || $3 in ours) name[$1] = $3; next }
       { theirs[name[$1]] += $2; calls += $2 }
       END {
         for (symbol in ours) theirs[symbol] += 0
         for (symbol in theirs) {
           ++functions
           if (theirs[symbol] != ours[symbol] && ++wrong <= 5)
             details = details sprintf("  %s: %.0f, not %.0f\n", symbol, ours[symbol], theirs[symbol])
         }
         printf "%d of %d functions differ, over %.0f calls\n%s", wrong, functions, calls, details
         exit wrong > 0
       }' ours symbols calls || status=1
}

# Prints "SYMBOL 1" for each of perf's samples of the plain build. A sample in a
# library goes to the program's function that called it, as dwell's time does.
samples() {
  perf record --quiet --no-inherit -o perf.data -e cpu-clock -F 1999 --call-graph dwarf,2048 \
    ./plain "$1" >/dev/null
  perf script -i perf.data -F ip,sym,dso --no-demangle --no-inline |
    awk 'NF == 0 { found = 0 } !found && $NF ~ /\/plain\)$/ && $2 !~ /@plt|^\[/ { found = 1; print $2, 1 }'
}

# Takes two files of "SYMBOL WEIGHT", and prints the percentage of weight that
# both give to the same symbols.
overlap() {
  awk '{ side = FILENAME == ARGV[1]; weight[side, $1] += $2; total[side] += $2; symbols[$1] }
       END {
         for (symbol in symbols) {
           a = weight[0, symbol] / total[0]; b = weight[1, symbol] / total[1]
           shared += a < b ? a : b
         }
         printf "%.0f%%", 100 * shared
       }' "$1" "$2"
}

measure_agreement() {
  hash perf || fail "agreement needs perf"
  local long=$((8 * argument)) clock round
  # A function that ends in a jump to libc would leave perf no frame for that time.
  compile plain "$clang" -fno-optimize-sibling-calls
  compile profiled "$wrapper"
  samples $long >first
  samples $long >second
  cat first second >both
  [[ -s first && -s second ]] || fail "perf took no samples; see kernel.perf_event_paranoid"
  printf '%-8s' "$program"
  for clock in auto tick; do
    # dwell looks less often than perf does here, so several runs are added.
    for ((round = 0; round < ${rounds:-8}; ++round)); do
      DWELL_CLOCK=$clock DWELL_OUT=$clock/%p.dwell ./profiled $long >/dev/null
    done
    exported $clock self_ns >ours
    printf ' %s %s  ' $clock "$(overlap both ours)"
  done
  echo " perf with itself $(overlap first second)"
}

# Prints "SYMBOL INSTRUCTIONS" for each cost in callgrind's file that belongs to
# the program. A call into a library counts whole for its caller, as work does.
instructions_by_function() {
  awk -F= '$1 == "ob" { inside = $2 ~ /\/plain$/; next }
           $1 == "fn" { name = $2; next }
           $1 == "cob" { leaves = $2 !~ /\/plain$/; next }
           $1 == "calls" { is_call = 1; next }
           /^[0-9]/ {
             split($0, fields, " ")
             if (inside && (leaves || !is_call) && name !~ /^(_start|\(below)/) print name, fields[2]
             is_call = leaves = 0
           }' "$1"
}

measure_work() {
  hash valgrind || fail "work needs valgrind"
  local plain
  timed compile plain "$clang"
  plain=$elapsed
  timed compile counted "$wrapper" --dwell-count=work
  echo "$elapsed $plain" >build.times
  valgrind --quiet --tool=callgrind --callgrind-out-file=callgrind.out --separate-recs=1 \
    --demangle=no --compress-pos=no --compress-strings=no ./plain "$argument" >/dev/null
  instructions_by_function callgrind.out >theirs
  DWELL_OUT=run.dwell ./counted "$argument" >/dev/null
  exported run.dwell work >ours
  printf '%-8s where callgrind puts it %s   compile time %s\n' "$program" \
    "$(overlap theirs ours)" "$(median_ratio build.times)"
}
