# shellcheck shell=bash disable=SC2154,SC2034
# The part of bench/compare that measures what profiling costs.

# Sets how a tool is used: its label, the compiler that builds for it, the
# binary's name, the command that runs it, and whether it is slow.
describe() {
  label=$1 slow='' binary=plain compiler=("$clang") runner=() timer=on_one_core
  case $1 in
    auto | tick | precise)
      label="dwell, $1" binary=profiled compiler=("$wrapper" -c)
      runner=("DWELL_CLOCK=$1")
      ;;
    unbuilt) label="dwell, not rebuilt" timer=on_one_core_under_dwell ;;
    functions | work)
      label="dwell, $1" binary=$1 compiler=("$wrapper" "--dwell-count=$1" -c)
      ;;
    heap) label="dwell run --heap" binary=profiled compiler=("$wrapper" -c) runner=("$prefix/bin/dwell" run --heap) ;;
    heaptrack) slow=yes runner=(heaptrack -o trace) ;;
    perf)
      label="perf record -g" binary=frames compiler+=(-fno-omit-frame-pointer)
      runner=(perf record --quiet --no-buildid-cache -g)
      ;;
    gprof) binary=pg compiler+=(-pg) ;;
    uftrace)
      # Otherwise it replaces return addresses, and then crashes at script's
      # longjmp and json's exceptions.
      slow=yes binary=pg compiler+=(-pg) runner=(uftrace record --no-libcall --estimate-return)
      ;;
    xray)
      label="XRay, basic mode" slow=yes binary=xray
      compiler+=(-fxray-instrument -fxray-instruction-threshold=1)
      runner=("XRAY_OPTIONS=patch_premain=true xray_mode=xray-basic")
      ;;
    callgrind) slow=yes runner=(valgrind --quiet --tool=callgrind) ;;
    *) fail "there is no tool '$1'; see --help" ;;
  esac
}

build_for_tool() {
  if [[ ${compiler[-1]} == -c ]]; then
    compile "$binary.o" "${compiler[@]}" && "$wrapper" "$binary.o" -lm -o "$binary"
  else
    compile "$binary" "${compiler[@]}"
  fi
}

# Like on_one_core, inside dwell run, so that the report's time is left out.
on_one_core_under_dwell() {
  "$prefix/bin/dwell" run --output "$PWD/output/%p.dwell" \
    bash -c "$(declare -p core && declare -f on_one_core)"'; on_one_core "$@"' bash "$@"
}

# Races the described tool against the plain build, in an empty folder. It
# leaves their CPU times in files, and sets written. If the run goes wrong under
# the tool, it sets problem to a description.
race_tool() {
  local exit_status=0
  problem=''
  mkdir output
  on_one_core plain.time ./plain "$argument" >/dev/null &
  $timer tool.time timeout -k 5 900 env -C output "${runner[@]}" "../$binary" "$argument" \
    >printed 2>errors || exit_status=$?
  wait $!
  written=$(find output -type f -printf '%s\n' | awk '{ sum += $1 } END { printf "%.0f", sum }')
  rm -rf output
  if ((exit_status == 127)); then
    problem="not installed"
  elif ((exit_status == 124)); then
    problem="FAILS: still running after 15 minutes"
  elif ((exit_status != 0)); then
    problem="FAILS: exit status $exit_status"
  # heaptrack prints lines of its own around the program's.
  elif ! grep -Fxf expected printed | cmp -s - expected; then
    problem="FAILS: the program does not print its result"
  elif ((written == 0)); then
    problem="FAILS: it writes no profile"
  fi
}

measure_overhead() {
  local tool round
  local -A problems=() sizes=()
  compile plain "$clang"
  ./plain "$argument" >expected
  for tool in "${tools[@]}"; do
    describe "$tool"
    [[ -e $binary ]] || build_for_tool || problems[$tool]="FAILS: it does not build"
  done

  for ((round = 0; round < ${rounds:-9}; ++round)); do
    for tool in "${tools[@]}"; do
      describe "$tool"
      [[ -z ${problems[$tool]-} ]] || continue
      [[ -z $slow ]] || ((round == 0)) || continue
      race_tool
      problems[$tool]=$problem sizes[$tool]=$written
      echo "$(<plain.time) 1" >>plain.times
      paste tool.time plain.time >>"$tool.times"
    done
  done

  printf '\n%-24s %8s %9s\n' "$program, $(median_ratio plain.times) s plain" time output
  for tool in "${tools[@]}"; do
    describe "$tool"
    if [[ ${problems[$tool]} ]]; then
      printf '  %-22s %s\n' "$label" "${problems[$tool]}"
      [[ $label != dwell* ]] || status=1
    else
      printf '  %-22s %8s %9s\n' "$label" "$(median_ratio "$tool.times")" \
        "$(numfmt --to=si --suffix=B "${sizes[$tool]}")"
    fi
  done
}

# Prints how many instructions the binary runs. Valgrind is so slow that the
# default clock would read the time at every call.
instructions_of() {
  DWELL_CLOCK=tick DWELL_OUT=/dev/null valgrind --tool=cachegrind --cache-sim=no \
    --child-silent-after-fork=yes --cachegrind-out-file=/dev/null "./$1" "$argument" 2>&1 |
    awk '/I +refs:/ { gsub(",", ""); printf "%s ", $NF }'
}

measure_instructions() {
  hash valgrind || fail "instructions needs valgrind"
  local tool plain
  compile plain "$clang"
  plain=$(instructions_of plain)
  printf '%-8s' "$program"
  for tool in functions auto work; do
    describe $tool
    build_for_tool
    echo "$(instructions_of "$binary") $plain" >instructions
    printf '   %s %s' "${label/, auto/}" "$(median_ratio instructions)"
  done
  echo
}

measure_build() {
  local round plain
  for ((round = 0; round < ${rounds:-3}; ++round)); do
    timed compile plain.o "$clang" -c
    plain=$elapsed
    timed compile profiled.o "$wrapper" -c
    echo "$elapsed $plain" >>build.times
  done
  # Objects are compared, because a linked program would also hold the runtime.
  local object
  for object in profiled.o plain.o; do
    size -A $object | awk '$1 ~ /^\.text/ { sum += $2 } END { printf "%d ", sum }' >>code.sizes
    size $object | awk 'NR == 2 { printf "%d ", $1 + $2 }' >>all.sizes
  done
  printf '%-8s compile time %s   code %s   code and data %s\n' "$program" \
    "$(median_ratio build.times)" "$(median_ratio code.sizes)" "$(median_ratio all.sizes)"
}
