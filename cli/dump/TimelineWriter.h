// Writes a timeline with its texts and events.

#ifndef DWELL_CLI_DUMP_TIMELINEWRITER_H
#define DWELL_CLI_DUMP_TIMELINEWRITER_H

#include "cli/dump/RecordWriter.h"
#include "cli/model/Timeline.h"

namespace dwell {

void writeTimeline(RecordWriter &Out, const Timeline &Line,
                   const WrittenNumbers &Numbers, llvm::json::Value Section);

} // namespace dwell

#endif
