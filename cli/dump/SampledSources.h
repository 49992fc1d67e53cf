// Takes the digests of the source files that samples name and that the pass
// never saw, so that a later edit is noticed.

#ifndef DWELL_CLI_DUMP_SAMPLEDSOURCES_H
#define DWELL_CLI_DUMP_SAMPLEDSOURCES_H

#include "cli/model/Recording.h"

namespace dwell {

/// Returns those that \p Named lacks. A file that is newer than its module may
/// not be what was compiled, and gets none.
///
/// A digest lets a page take the file's text, and a program's debug information
/// can name any file. So if \p Owner, the program's user, is neither this user
/// nor root, only that user's own files get one.
SourceDigests digestSampledSources(const Recording &Named, uint32_t Owner);

} // namespace dwell

#endif
