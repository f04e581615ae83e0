#include "arguments.hpp"
#include "libsvm.hpp"

#include <charconv>

namespace calculator {

void libsvm_rows::read_line(const text_file& file, std::string_view line, std::string_view leader) {
    leaders_.push_back(file.real(next_word(line), leader));
    std::optional<std::uint64_t> previous;
    for (std::string_view word = next_word(line); !word.empty(); word = next_word(line)) {
        std::uint64_t index = 0;
        const auto [colon, error] = std::from_chars(word.data(), word.data() + word.size(), index);
        const std::string_view rest = word.substr(colon - word.data());
        if (error != std::errc{} || !rest.starts_with(':') ||
            index > std::numeric_limits<std::int64_t>::max()) {
            file.reject_line(in_quotes(word) + " is not index:value, with a whole index from 0 to 2^63 - 1");
        }
        if (previous >= index) {
            file.reject_line("feature " + std::to_string(index) + " follows feature " +
                             std::to_string(*previous) + ", but the indices must rise");
        }
        previous = index;
        has_index_zero_ = has_index_zero_ || index == 0;
        largest_index_ = std::max(largest_index_, index);
        const double value = file.real(rest.substr(1), "a feature's value");
        if (std::abs(value) > 1e100) {
            file.reject_line(in_quotes(word) + " is past the limit of 1e100 for a feature's value");
        }
        if (value != 0) {
            features_.push_back({index, value});
        }
    }
    starts_.push_back(features_.size());
}

libsvm_data read_data(const std::string& path, const libsvm_model& model) {
    using kb::detail::to_text;
    text_file file(path);
    libsvm_data data{path, {}};
    while (const std::optional<std::string_view> line = file.next_line()) {
        data.points.read_line(file, *line, "the label");
        if (const double label = data.points.leaders().back();
            label != model.labels[0] && label != model.labels[1]) {
            file.reject_line("the label is " + to_text(label) + ", but " + model.path +
                             " knows only the labels " + to_text(model.labels[0]) + " and " +
                             to_text(model.labels[1]));
        }
    }
    if (data.points.size() == 0) {
        reject_file(path, "has no rows");
    }
    return data;
}

} // namespace calculator
