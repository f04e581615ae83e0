/// How tasks count in a mean over them: by their numbers of samples, or equally.
#pragma once

#include <kernbound/numeric/text.hpp>

namespace kernbound {

enum class task_weights { size, equal };

template <>
inline constexpr std::array<std::string_view, 2> detail::names_of<task_weights>{"size", "equal"};

} // namespace kernbound
