#ifndef DWELL_CLI_HTML_PAGETEXT_H
#define DWELL_CLI_HTML_PAGETEXT_H

namespace dwell {

/// The files of page/ as one document, which Embed.cmake makes.
extern const char PageText[];

/// Where the profile goes in it.
inline constexpr char PageDataMark[] = "<!-- DATA -->";

} // namespace dwell

#endif
