/// Answers and bounds as JSON.
#pragma once

#include "json.hpp"

#include <kernbound/questions/cell.hpp>
#include <kernbound/questions/wording.hpp>

#include <array>

namespace calculator {

inline std::string_view status_name(kernbound::status status) {
    constexpr std::array<std::string_view, 5> names{"ok", "vacuous", "unreachable", "past-limit",
                                                    "not-applicable"};
    return names.at(static_cast<std::size_t>(status));
}

/// Counts are strings, as they pass 2^53.
inline json cell_json(const kernbound::cell& answer) {
    return answer.required ? json(answer.required->to_string()) : or_null(answer.value);
}

inline json about_json(const kernbound::description& about, int sides, bool is_floor) {
    return {{"bound", about.name},
            {"kind", is_floor ? "floor" : "guarantee"},
            {"origin", kernbound::detail::origin_text(about.origin)},
            {"sides", sides},
            {"source", about.source}};
}

} // namespace calculator
