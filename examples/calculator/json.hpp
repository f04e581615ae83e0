#pragma once

#include <nlohmann/json.hpp>

#include <optional>
#include <ostream>

namespace calculator {

using json = nlohmann::ordered_json;

template <class Value>
json or_null(const std::optional<Value>& value) {
    return value ? json(*value) : json();
}

/// File names need not be UTF-8.
inline void print(std::ostream& out, const json& document) {
    out << document.dump(2, ' ', false, json::error_handler_t::replace) << '\n';
}

} // namespace calculator
