/// The lines of a LIBSVM or LIBLINEAR model that come before its vectors.
#pragma once

#include <kernbound/files/data.hpp>
#include <kernbound/models/kernel.hpp>

#include <map>

namespace kernbound::detail {

class model_header {
public:
    explicit model_header(text_file& file) : name_(file.name()) {
        for (;;) {
            const std::optional<std::string_view> whole = file.next_line();
            const std::string_view line = without_comment(whole.value_or(""));
            if (line.size() <= 2 && lower_case(line) == (is_liblinear() ? "w" : "sv")) {
                return;
            }
            if (!whole || file.line_lacks_ending()) {
                refuse_file(
                    name_, "truncated-model",
                    {"is truncated, or is not a model: it has no line ", (is_liblinear() ? "'w'" : "'SV'")});
            }
            if (!line.empty()) {
                read_line(file.here(), line);
            }
        }
    }

    [[nodiscard]] bool has(std::string_view key) const { return entries_.contains(key); }
    [[nodiscard]] bool is_liblinear() const { return has("solver_type"); }

    [[nodiscard]] const std::vector<double>& numbers(std::string_view key, std::size_t expected) const {
        if (!has(key) || entries_.find(key)->second.numbers.size() != expected) {
            refuse_file(name_, "bad-file", {"needs a line '", key, "' with ", counted(expected, "number")});
        }
        return entries_.find(key)->second.numbers;
    }

    [[nodiscard]] double number(std::string_view key) const { return numbers(key, 1).front(); }

    /// `value`, which is on the line `key`, as a whole number from 0 to `most`.
    [[nodiscard]] std::size_t whole(std::string_view key, double value,
                                    std::size_t most = largest_file) const {
        if (value < 0 || value > static_cast<double>(most) || value != std::floor(value)) {
            refuse_file(name_, "bad-file",
                        {key, " is ", value, ", but must be a whole number from 0 to ", count(most)});
        }
        return static_cast<std::size_t>(value);
    }

    /// In lower case.
    [[nodiscard]] const std::string& word(std::string_view key) const {
        if (!has(key)) {
            refuse_file(name_, "bad-file", {"needs a line '", key, "'"});
        }
        return entries_.find(key)->second.word;
    }

    [[nodiscard]] kernbound::kernel kernel() const {
        const std::string& type = word("kernel_type");
        if (type == "linear") {
            return linear_kernel();
        }
        if (type == "sigmoid") {
            refuse_file(name_, "kernel-not-covered",
                        {"uses the sigmoid kernel, which is not positive semi-definite, so no bound "
                         "from training data applies: count its errors on a test set, and use the "
                         "command holdout"});
        }
        if (type == "precomputed") {
            refuse_file(name_, "kernel-not-covered",
                        {"uses a precomputed kernel: write its scores to a file, and give that as ",
                         input_name{"scores"}});
        }
        if (type != "rbf" && type != "polynomial") {
            refuse_file(name_, "bad-file", {"has the unknown kernel_type ", in_quotes(type)});
        }
        const double gamma = number("gamma");
        const std::size_t degree = type == "rbf" ? 1 : whole("degree", number("degree"), 1000);
        const double coef0 = type == "rbf" ? 0 : number("coef0");
        try {
            return type == "rbf" ? rbf_kernel(gamma)
                                 : polynomial_kernel({static_cast<int>(degree), gamma, coef0});
        } catch (const bad_input& error) {
            refuse_in(joined({name_, ": the ", type, " kernel's "}), error);
        }
    }

private:
    struct entry {
        std::string word;
        std::vector<double> numbers;
    };

    void read_line(const place& at, std::string_view line) {
        const std::string_view typed = next_word(line);
        const std::string key = lower_case(typed.substr(0, 40));
        if (has(key)) {
            at.refuse("bad-file", {in_quotes(typed), " is given twice"});
        }
        const bool is_word = is_among(key, "svm_type solver_type kernel_type proba probb prob_density_marks");
        if (!is_word &&
            !is_among(key, "degree gamma coef0 nr_class total_sv rho label nr_sv nr_feature bias")) {
            at.refuse("bad-file",
                      {in_quotes(typed), " does not begin a header line of a LIBSVM or LIBLINEAR model"});
        }
        entry& added = entries_[key];
        added.word = is_word ? lower_case(trimmed(line)) : "";
        for (std::string_view each = next_word(line); !is_word && !each.empty(); each = next_word(line)) {
            added.numbers.push_back(at.real(each, key));
        }
    }

    std::string name_;
    std::map<std::string, entry, std::less<>> entries_;
};

} // namespace kernbound::detail
