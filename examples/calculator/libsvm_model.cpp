#include "arguments.hpp"
#include "libsvm.hpp"

#include <set>

namespace calculator {
namespace {

using kb::detail::to_text;

/// The lines before "SV".
class model_header {
public:
    explicit model_header(text_file& file) : path_(file.path()) {
        for (;;) {
            const std::optional<std::string_view> line = file.next_line();
            if (line && lower_case(*line) == "sv") {
                return;
            }
            if (!line || file.at_end()) {
                reject_file(path_, "is truncated, or is not a LIBSVM model: it has no line 'SV'");
            }
            read_line(file, *line);
        }
    }

    [[nodiscard]] const std::vector<double>& numbers(const std::string& key, std::size_t expected) const {
        const auto found = numbers_.find(key);
        if (found == numbers_.end() || found->second.size() != expected) {
            reject_file(path_,
                        "needs a line '" + key + "' with " + (expected == 1 ? "one number" : "two numbers"));
        }
        return found->second;
    }

    [[nodiscard]] double number(const std::string& key) const { return numbers(key, 1).front(); }

    [[nodiscard]] bool has(const std::string& key) const {
        return names_.contains(key) || numbers_.contains(key);
    }

    void check_two_classes() const {
        const std::string type = name("svm_type");
        if (type == "epsilon_svr" || type == "nu_svr") {
            reject_file(path_, "is a regression model (" + type + "), but only classifiers can be certified");
        }
        if (type == "one_class") {
            reject_file(path_, "is a one-class model, but only two-class classifiers can be certified");
        }
        if (type != "c_svc" && type != "nu_svc") {
            reject_file(path_, "has the unknown svm_type " + in_quotes(type));
        }
        if (const double classes = number("nr_class"); classes != 2) {
            reject_file(path_, (classes > 2 ? "is a multi-class model" : "was trained on one class") +
                                   (" (nr_class " + to_text(classes)) +
                                   "), but only two-class classifiers can be certified");
        }
    }

    [[nodiscard]] kb::kernel kernel() const {
        const std::string type = name("kernel_type");
        if (type == "linear") {
            return kb::linear_kernel();
        }
        if (type == "sigmoid") {
            reject_file(path_,
                        "uses the sigmoid kernel, which is not positive semi-definite, so no bound applies");
        }
        if (type == "precomputed") {
            reject_file(path_,
                        "uses a precomputed kernel: write its normalised scores to a file, and use --scores");
        }
        if (type != "rbf" && type != "polynomial") {
            reject_file(path_, "has the unknown kernel_type " + in_quotes(type));
        }
        const double gamma = number("gamma");
        const double degree = type == "rbf" ? 1 : number("degree");
        const double coef0 = type == "rbf" ? 0 : number("coef0");
        try {
            kb::detail::require(degree == std::floor(degree) && std::abs(degree) < 1e9, "degree", degree,
                                "a small whole number");
            return type == "rbf" ? kb::rbf_kernel(gamma)
                                 : kb::polynomial_kernel({static_cast<int>(degree), gamma, coef0});
        } catch (const std::domain_error& error) {
            reject_file(path_, "the " + type + " kernel's " + error.what());
        }
    }

private:
    void read_line(const text_file& file, std::string_view line) {
        static const std::set<std::string> numeric{"degree",   "gamma", "coef0", "nr_class",
                                                   "total_sv", "rho",   "label", "nr_sv"};
        const std::string_view typed = next_word(line);
        const std::string key = lower_case(typed);
        if (has(key)) {
            file.reject_line(in_quotes(typed) + " is given twice");
        }
        if (key == "svm_type" || key == "kernel_type" || key == "proba" || key == "probb" ||
            key == "prob_density_marks") {
            names_[key] = lower_case(trimmed(line));
        } else if (numeric.contains(key)) {
            std::vector<double>& values = numbers_[key];
            for (std::string_view word = next_word(line); !word.empty(); word = next_word(line)) {
                values.push_back(file.real(word, key));
            }
        } else {
            file.reject_line(in_quotes(typed) + " does not begin a header line of a LIBSVM model");
        }
    }

    [[nodiscard]] std::string name(const std::string& key) const {
        if (!names_.contains(key)) {
            reject_file(path_, "needs a line '" + key + "'");
        }
        return names_.at(key);
    }

    std::string path_;
    std::map<std::string, std::string> names_;
    std::map<std::string, std::vector<double>> numbers_;
};

} // namespace

libsvm_model read_model(const std::string& path) {
    text_file file(path);
    const model_header header(file);
    header.check_two_classes();
    const kb::kernel kernel = header.kernel();
    const std::vector<double>& labels = header.numbers("label", 2);
    if (labels[0] == labels[1]) {
        reject_file(path, "has the same label for both classes");
    }
    const double declared = header.number("total_sv");
    if (const std::vector<double>& by_class = header.numbers("nr_sv", 2);
        by_class[0] + by_class[1] != declared) {
        reject_file(path, "has nr_sv figures that do not add up to total_sv");
    }
    libsvm_model model{path,
                       kernel,
                       -header.number("rho"),
                       {labels[0], labels[1]},
                       {},
                       header.has("proba"),
                       file.ends_in_newline()};
    while (const std::optional<std::string_view> line = file.next_line()) {
        try {
            model.support.read_line(file, *line, "the coefficient");
        } catch (const std::domain_error&) {
            if (file.at_end() && !file.ends_in_newline()) {
                file.reject_line("the model is truncated in the middle of a support vector");
            }
            throw;
        }
    }
    if (const auto found = static_cast<double>(model.support.size()); found != declared) {
        reject_file(path, (found < declared ? "is truncated: it has " : "has ") +
                              std::to_string(model.support.size()) + " support vectors, but total_sv says " +
                              to_text(declared));
    }
    return model;
}

} // namespace calculator
