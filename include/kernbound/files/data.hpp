/// const kb::labelled_points train = kb::read_data("heart.train");
///
/// Data in LIBSVM's format: lines of "label index:value index:value ...". See docs/files.md#data.
#pragma once

#include <kernbound/files/text_file.hpp>
#include <kernbound/models/point_rows.hpp>

namespace kernbound {

struct labelled_points {
    point_rows points;
    std::vector<double> labels = {};
    std::vector<std::size_t> lines = {}; ///< of each row, for messages; empty if they came from no file
    kernbound::remarks remarks = {};
};

namespace detail {

/// Over a million features.
inline constexpr std::size_t longest_data_line = 32 * mebibyte;

inline std::string_view without_comment(std::string_view line) {
    return trimmed(line.substr(0, line.find('#')));
}

/// Reads "index:value ..." as one more row. Returns whether it left out a word at the end, as svm-predict
/// does.
inline bool read_features(point_rows& rows, std::string_view line, const place& at) {
    std::optional<std::uint64_t> previous;
    std::string_view word = next_word(line);
    for (; !word.empty(); word = next_word(line)) {
        const std::string_view digits = word.substr(word.starts_with('+') ? 1 : 0);
        std::uint64_t index = 0;
        const auto [colon, error] = std::from_chars(digits.data(), digits.data() + digits.size(), index);
        const std::string_view rest = digits.substr(colon - digits.data());
        if (error != std::errc{} || !rest.starts_with(':') ||
            index > std::numeric_limits<std::int64_t>::max()) {
            // A bare number may be what is left of a feature, but a name cannot be.
            if (previous && !to_real(word) && word.find(':') == std::string_view::npos &&
                line.find(':') == std::string_view::npos) {
                break;
            }
            at.refuse("bad-file",
                      {in_quotes(word), " is not index:value, with a whole index from 0 to 2^63 - 1"});
        }
        if (previous >= index) {
            at.refuse("features-out-of-order",
                      {"feature ", index, " follows feature ", *previous, ", but the indices must rise"});
        }
        previous = index;
        const double value = at.real(rest.size() > 1 ? rest.substr(1) : next_word(line), "a feature's value");
        if (std::abs(value) > 1e100) {
            at.refuse("past-limit", {in_quotes(word), " is past the limit of 1e100 for a feature's value"});
        }
        rows.add(index, value);
    }
    rows.end_row();
    return !word.empty();
}

inline void warn_of_wrapping(const point_rows& rows, remarks& said) {
    if (rows.largest_index() >= std::uint64_t{1} << 31U) {
        said.warn("index-wraps", {rows.name(), " has the feature index ", rows.largest_index(),
                                  ". LIBSVM's svm-predict wraps indices from 2^31, so it would be another "
                                  "classifier. Number the features below that."});
    }
}

} // namespace detail

inline labelled_points read_data(const text_source& source) {
    detail::text_file file(source, detail::longest_data_line);
    labelled_points data{point_rows(source.name)};
    detail::line_list comments;
    detail::line_list trailing;
    while (const std::optional<std::string_view> whole = file.next_line()) {
        const detail::place at = file.here();
        std::string_view line = detail::without_comment(*whole);
        if (line.empty()) {
            comments.add(at.line);
            continue;
        }
        data.labels.push_back(at.real(detail::next_word(line), "the label"));
        data.lines.push_back(at.line);
        if (detail::trimmed(line).starts_with("qid:")) {
            detail::next_word(line);
        }
        if (detail::read_features(data.points, line, at)) {
            trailing.add(at.line);
        }
    }
    if (data.labels.empty()) {
        detail::refuse_file(source.name, "no-rows", {"has no rows"});
    }
    comments.note(data.remarks, source.name, "skipped as comments");
    trailing.note(data.remarks, source.name,
                  "words after the last feature were left out, as svm-predict does", "words-skipped");
    detail::warn_of_wrapping(data.points, data.remarks);
    return data;
}

} // namespace kernbound
