# Turns the output of `readelf --debug-dump=frames-interp` into lines that give an
# address, its frame, and the rules for the three registers that dwell follows.

function cell(first, second) {
  return first in column ? $column[first] : second in column ? $column[second] : "u"
}

/ CIE/ { end = "" }
/ FDE / { end = substr($NF, length($NF) - 15) }
$1 == "LOC" {
  split("", column)
  for (i = 3; i <= NF; i++) column[$i] = i
}
# A row at the very end of a function holds for no instruction.
length($1) == 16 && $1 "" < end {
  gsub(/ \([a-z0-9]+\)/, "")
  print $1, $2, cell("ra"), cell("rbp", "x29"), cell("rbx", "x19")
}
