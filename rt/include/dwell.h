/* dwell's marks and in-process API, for C99 and C++11 upwards.
 *
 * Strings are copied. With -DDWELL_DISABLE all of this compiles to nothing and
 * needs no library.
 *
 * SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
 */

#ifndef DWELL_H
#define DWELL_H

#include <stddef.h>
#include <stdint.h>

/* Marks, written before a function's declaration or definition. */

#if defined(__clang__) && !defined(DWELL_DISABLE)
#define DWELL_SKIP __attribute__((annotate("profiler-skip")))
#define DWELL_KEEP __attribute__((annotate("profiler-keep")))
#define DWELL_LINES __attribute__((annotate("profiler-lines")))
#define DWELL_TIMED __attribute__((annotate("profiler-timed")))
#if __clang_major__ >= 18
#define DWELL_EXTERNAL __attribute__((annotate("profiler-external")))
#else
/* These versions drop an annotation on a declaration, but keep an assumption.
 */
/* clang-format off */
#define DWELL_EXTERNAL                                                         \
  _Pragma("clang diagnostic push")                                             \
  _Pragma("clang diagnostic ignored \"-Wunknown-assumption\"")                 \
  __attribute__((annotate("profiler-external"), assume("profiler-external")))  \
  _Pragma("clang diagnostic pop")
/* clang-format on */
#endif
#else
#define DWELL_SKIP
#define DWELL_KEEP
#define DWELL_LINES
#define DWELL_TIMED
#define DWELL_EXTERNAL
#endif

/* The header's own functions leave no trace in a profile. */
#define DWELL_INLINE_ DWELL_SKIP __attribute__((always_inline, unused))

#ifdef DWELL_DISABLE
#define DWELL_API_ DWELL_INLINE_ static inline
#define DWELL_UNUSED_ __attribute__((unused))
#define DWELL_OR_(...) {__VA_ARGS__}
#else
#define DWELL_API_ __attribute__((visibility("default"), nothrow))
#define DWELL_UNUSED_
#define DWELL_OR_(...) ;
#endif

#ifdef __cplusplus
#define DWELL_NULL_ nullptr
extern "C" {
#else
#define DWELL_NULL_ NULL
#endif

/* One function of a snapshot. Later releases may add fields at the end. */
typedef struct dwell_row {
  const char *name; /* demangled where the program has a C++ library */
  const char *symbol;
  const char *kind; /* "function" or "external" */
  const char *file; /* "" if unknown */
  int line;
  uint64_t calls;
  uint64_t self_ns;
  uint64_t inclusive_ns;
  uint64_t external_ns;
} dwell_row;

typedef struct dwell_profile {
  size_t count;
  dwell_row **rows;
} dwell_profile;

typedef struct dwell_site dwell_site;
typedef struct dwell_task dwell_task;

/* What a start call hands to its finish call. */
typedef struct dwell_call {
  void *caller;
} dwell_call;

/* clang-format off */

/* Named parts of the calling thread's time. The subject may be NULL. */
DWELL_API_ void dwell_phase_begin(const char *name DWELL_UNUSED_,
                                  const char *subject DWELL_UNUSED_) DWELL_OR_()
DWELL_API_ void dwell_phase_end(const char *name DWELL_UNUSED_) DWELL_OR_()

DWELL_API_ void dwell_count(const char *name DWELL_UNUSED_,
                            int64_t amount DWELL_UNUSED_) DWELL_OR_()

/* For a program's own allocators. They count only where the heap is recorded. */
DWELL_API_ void dwell_note_alloc(const void *block DWELL_UNUSED_,
                                 size_t bytes DWELL_UNUSED_) DWELL_OR_()
DWELL_API_ void dwell_note_free(const void *block DWELL_UNUSED_) DWELL_OR_()

/* These three act on the whole process. */
DWELL_API_ void dwell_pause(void) DWELL_OR_()
DWELL_API_ void dwell_resume(void) DWELL_OR_()
DWELL_API_ void dwell_reset(void) DWELL_OR_()

/* Writes a dump now; NULL means the usual path. Returns 0 or an errno value. */
DWELL_API_ int dwell_dump(const char *path DWELL_UNUSED_) DWELL_OR_(return 0;)

/* Every function's figures so far, open calls included. NULL if memory ran out. */
DWELL_API_ dwell_profile *dwell_snapshot(int include_unused DWELL_UNUSED_)
    DWELL_OR_(static dwell_profile none; return &none;)
DWELL_API_ void dwell_profile_free(dwell_profile *profile DWELL_UNUSED_) DWELL_OR_()

/* For interpreters and JITs. Equal arguments give the same site. */
DWELL_API_ dwell_site *dwell_site_for(const char *name DWELL_UNUSED_,
                                      const char *file DWELL_UNUSED_,
                                      int line DWELL_UNUSED_)
    DWELL_OR_(return DWELL_NULL_;)
DWELL_API_ dwell_call dwell_start_call(dwell_site *site DWELL_UNUSED_)
    DWELL_OR_(dwell_call none = {DWELL_NULL_}; return none;)
DWELL_API_ void dwell_finish_call(dwell_call call DWELL_UNUSED_) DWELL_OR_()

/* The same, as a call to an external. */
DWELL_API_ dwell_call dwell_start_nested_call(dwell_site *site DWELL_UNUSED_)
    DWELL_OR_(dwell_call none = {DWELL_NULL_}; return none;)
DWELL_API_ void dwell_finish_nested_call(dwell_call call DWELL_UNUSED_) DWELL_OR_()

/* For thread pools and event loops. A task names the place where it was taken, and
 * needs no freeing. Any thread may enter it any number of times, and then works
 * for that place until dwell_finish_call. */
DWELL_API_ dwell_task *dwell_task_here(void) DWELL_OR_(return DWELL_NULL_;)
DWELL_API_ dwell_call dwell_task_enter(dwell_task *task DWELL_UNUSED_)
    DWELL_OR_(dwell_call none = {DWELL_NULL_}; return none;)

/* clang-format on */

#ifdef __cplusplus
} /* extern "C" */

extern "C++" {
namespace dwell {

/* A phase that lasts as long as this object. */
class Phase {
public:
#ifdef DWELL_DISABLE
  DWELL_INLINE_ explicit Phase(const char *, const char * = nullptr) {}
  DWELL_INLINE_ ~Phase() {}
#else
  DWELL_INLINE_ explicit Phase(const char *name, const char *subject = nullptr)
      : kept_name(begin(name, subject)) {}
  DWELL_INLINE_ ~Phase() { dwell_phase_end(kept_name); }
#endif
  Phase(const Phase &) = delete;
  Phase &operator=(const Phase &) = delete;

#ifndef DWELL_DISABLE
private:
  /* Returns the runtime's copy of the name, which outlives the caller's. */
  DWELL_API_ static const char *
  begin(const char *name,
        const char *subject) __asm__("dwell_phase_begin_scoped");

  const char *kept_name;
#endif
};

#ifdef DWELL_DISABLE
template <class F> DWELL_INLINE_ inline F carry(F f) { return f; }
#else
/* What carry returns. */
template <class F> struct Carried {
  F function;
  dwell_task *task;

  struct Finisher {
    dwell_call call;
    DWELL_INLINE_ ~Finisher() { dwell_finish_call(call); }
  };

  /* G is F. As a parameter it is checked only when this overload is tried. */
  template <class... Arguments, class G = F>
  DWELL_INLINE_ auto operator()(Arguments &&...arguments) -> decltype((
      *static_cast<G *>(nullptr))(static_cast<Arguments &&>(arguments)...)) {
    const Finisher finisher = {dwell_task_enter(task)};
    return function(static_cast<Arguments &&>(arguments)...);
  }

  template <class... Arguments, class G = const F>
  DWELL_INLINE_ auto operator()(Arguments &&...arguments) const -> decltype((
      *static_cast<G *>(nullptr))(static_cast<Arguments &&>(arguments)...)) {
    const Finisher finisher = {dwell_task_enter(task)};
    return function(static_cast<Arguments &&>(arguments)...);
  }
};

/* Returns a callable that runs f as a task of the place that calls carry. */
template <class F> DWELL_INLINE_ inline Carried<F> carry(F f) {
  return {static_cast<F &&>(f), dwell_task_here()};
}
#endif

} /* namespace dwell */
} /* extern "C++" */
#endif

/* DWELL_EXTERNAL_CALL(f(x)) makes this one call external and has its value. */

#ifdef DWELL_DISABLE
#define DWELL_EXTERNAL_CALL(...) (__VA_ARGS__)
#else

            DWELL_INLINE_ static inline dwell_call
    dwell_open_call_(const char *text) {
  return dwell_start_nested_call(dwell_site_for(text, "", 0));
}

DWELL_INLINE_ static inline void dwell_close_call_(const dwell_call *call) {
  dwell_finish_nested_call(*call);
}

#define DWELL_CALL_GUARD_(text)                                                \
  __attribute__((cleanup(dwell_close_call_), unused))                          \
  const dwell_call dwell_guard_ = dwell_open_call_(text)

#ifdef __cplusplus
#if __cplusplus >= 201402L
#define DWELL_TYPE_OF_(...) decltype(auto)
#else
#define DWELL_TYPE_OF_(...) decltype(__VA_ARGS__)
#endif
#define DWELL_EXTERNAL_CALL(...)                                               \
  ([&]() DWELL_SKIP                                                            \
   __attribute__((always_inline)) -> DWELL_TYPE_OF_(__VA_ARGS__) {             \
     DWELL_CALL_GUARD_(#__VA_ARGS__);                                          \
     return __VA_ARGS__;                                                       \
   }())
#else
#define DWELL_EXTERNAL_CALL(...)                                               \
  (__extension__({                                                             \
    DWELL_CALL_GUARD_(#__VA_ARGS__);                                           \
    __VA_ARGS__;                                                               \
  }))
#endif

#endif

#endif
