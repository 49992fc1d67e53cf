// Where entry/x86_64.S finds the fields that its short cuts use. Static
// assertions in this folder check each against the C++.

#ifndef DWELL_RT_THREADS_OFFSETS_H
#define DWELL_RT_THREADS_OFFSETS_H

#define LOCALS_CURRENT 0
#define LOCALS_LATCH 8
#define LOCALS_SELF 16

#define THREAD_STAMP 0
#define THREAD_READS 8
#define THREAD_LONG_STRETCH 16
#define THREAD_NEXT_LOOK 24
#define THREAD_PARKED 48
#define THREAD_RECALLED 56
#define THREAD_WINDOWS 64

#define WINDOW_CONTEXT 8
#define WINDOW_OWNER 16
#define WINDOW_TALLY 24
#define CELL_PLACE 8
#define SLOT_CALLS 8
#define SLOT_CALLEE 16
#define ROW_CYCLES 8
#define ROW_PROBE_CYCLES 16
#define ROW_SCOPE 80
#define MAP_HASH 0
#define TALLY_WINDOW 0
#define TALLY_MAP_HASH 8

#endif
