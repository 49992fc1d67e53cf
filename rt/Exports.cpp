// The runtime's exported functions, each of which goes to the primary copy.

#include "rt/process/Copies.h"

using dwell::primary;

#define DWELL_EXPORT __attribute__((visibility("default")))

namespace {

dwell_call startCall(dwell_site *Site, bool IsExternal) {
  return {primary()
              .StartSite(reinterpret_cast<dwell::Site *>(Site), IsExternal)
              .Caller};
}

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

DWELL_EXPORT void DWELL_ADD_SITES(const dwell::abi::SiteRecord *Records,
                                  size_t Count) {
  primary().AddSites(Records, Count);
}

DWELL_EXPORT void *DWELL_HOST_CALL(dwell::abi::HostCall Call, int Number,
                                   void *Pointer) {
  return primary().HostCall(Call, Number, Pointer);
}

void dwell_phase_begin(const char *Name, const char *Subject) {
  primary().BeginPhase(Name, Subject);
}
void dwell_phase_end(const char *Name) { primary().EndPhase(Name); }
void dwell_count(const char *Name, int64_t Amount) {
  primary().Count(Name, Amount);
}

void dwell_pause() { primary().SetPaused(true); }
void dwell_resume() { primary().SetPaused(false); }
void dwell_reset() { primary().Reset(); }
int dwell_dump(const char *Path) { return primary().Dump(Path); }

dwell_profile *dwell_snapshot(int IncludeUnused) {
  return primary().Snapshot(IncludeUnused != 0);
}
void dwell_profile_free(dwell_profile *Profile) {
  primary().FreeSnapshot(Profile);
}

dwell_site *dwell_site_for(const char *Name, const char *File, int Line) {
  return reinterpret_cast<dwell_site *>(primary().SiteFor(Name, File, Line));
}
dwell_call dwell_start_call(dwell_site *Site) { return startCall(Site, false); }
dwell_call dwell_start_nested_call(dwell_site *Site) {
  return startCall(Site, true);
}
void dwell_finish_call(dwell_call Call) { primary().Finish(Call.caller); }
void dwell_finish_nested_call(dwell_call Call) {
  primary().Finish(Call.caller);
}
}

const char *dwell::Phase::begin(const char *Name, const char *Subject) {
  return primary().BeginPhase(Name, Subject);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
