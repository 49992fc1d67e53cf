// The files of page/ as whole documents, which Embed.cmake makes.

#ifndef DWELL_CLI_HTML_PAGETEXT_H
#define DWELL_CLI_HTML_PAGETEXT_H

namespace dwell {

extern const char ProfilePageText[];
extern const char DiffPageText[];
extern const char GrowthPageText[];

/// The text in each that the page's data replaces.
inline constexpr char PageDataPlaceholder[] = "<!-- DATA -->";

} // namespace dwell

#endif
