/// const kb::svm_model model = kb::read_model("heart.model");
///
/// The classifiers that LIBSVM's svm-train and LIBLINEAR's train write. See docs/files.md#models.
#pragma once

#include <kernbound/files/model_header.hpp>
#include <kernbound/models/svm_model.hpp>

#include <numeric>

namespace kernbound {
namespace detail {

inline void check_classifier(const std::string& name, const std::string& type) {
    if (type.find("svr") != std::string::npos) {
        refuse_file(name, "not-a-classifier",
                    {"is a regression model (", type,
                     "), but only classifiers can be certified. To bound its error on a test set, give "
                     "its predictions to the command holdout, with a loss and a clip"});
    }
    if (type.starts_with("one_class") || type.starts_with("oneclass")) {
        refuse_file(
            name, "not-a-classifier",
            {"is a one-class model, but only classifiers can be certified. To bound how often "
             "it rejects a normal point, count such samples of a test set, and use the command holdout"});
    }
}

inline std::vector<double> read_labels(const std::string& name, const model_header& header) {
    const std::size_t classes = header.whole("nr_class", header.number("nr_class"), most_classes);
    if (classes < 2) {
        refuse_file(name, "bad-file", {"was trained on one class, but a classifier needs two or more"});
    }
    const std::vector<double>& labels = header.numbers("label", classes);
    if (std::ranges::any_of(labels, [&](double each) { return std::ranges::count(labels, each) > 1; })) {
        refuse_file(name, "bad-file", {"has the same label for two classes"});
    }
    return labels;
}

/// Calls read(line, place) for each of the `declared` lines that follow the header.
void read_body(text_file& file, svm_model& model, std::size_t declared, std::string_view unit,
               const auto& read) {
    std::size_t found = 0;
    while (const std::optional<std::string_view> whole = file.next_line()) {
        const std::string_view line = without_comment(*whole);
        model.ends_abruptly = file.line_lacks_ending();
        try {
            if (!line.empty() && ++found <= declared) {
                read(line, file.here());
            }
        } catch (const bad_input&) {
            if (file.line_lacks_ending()) {
                file.here().refuse("truncated-model", {"the model is truncated in the middle of a ", unit});
            }
            throw;
        }
    }
    if (found != declared) {
        refuse_file(file.name(), found < declared ? "truncated-model" : "bad-file",
                    {(found < declared ? "is truncated: it has " : "has "), counted(found, unit),
                     ", but its header says ", count(declared)});
    }
}

inline svm_model read_libsvm(text_file& file, const model_header& header) {
    const std::string& name = file.name();
    const std::string& type = header.word("svm_type");
    check_classifier(name, type);
    if (type != "c_svc" && type != "nu_svc") {
        refuse_file(name, "bad-file", {"has the unknown svm_type ", in_quotes(type)});
    }
    const auto kind = type == "c_svc" ? svm_model::form::c_svc : svm_model::form::nu_svc;
    svm_model model{kind, header.kernel(), read_labels(name, header), point_rows(name), {}};
    const std::size_t classes = model.labels.size();
    const std::size_t declared = header.whole("total_sv", header.number("total_sv"));
    std::vector<Index>& sizes = model.weights.class_sizes;
    for (const double size : header.numbers("nr_sv", classes)) {
        sizes.push_back(static_cast<Index>(header.whole("nr_sv", size)));
    }
    if (std::reduce(sizes.begin(), sizes.end()) != static_cast<Index>(declared)) {
        refuse_file(name, "bad-file", {"has nr_sv figures that do not add up to total_sv"});
    }
    const std::vector<double>& rho = header.numbers("rho", classes * (classes - 1) / 2);
    model.weights.biases = -to_eigen(rho);
    std::vector<double> coefficients;
    read_body(file, model, declared, "support vector", [&](std::string_view line, const place& at) {
        for (std::size_t other = 1; other < classes; ++other) {
            coefficients.push_back(at.real(next_word(line), "a coefficient"));
        }
        if (read_features(model.vectors, line, at)) {
            at.refuse("bad-file", {"ends in a word that is not index:value"});
        }
    });
    const Index others = std::ssize(model.labels) - 1;
    model.weights.coefficients.resize(static_cast<Index>(declared), others);
    for (Index at = 0; at < std::ssize(coefficients); ++at) {
        model.weights.coefficients(at / others, at % others) = coefficients[at];
    }
    if (header.has("proba")) {
        model.remarks.note("probabilities-ignored",
                           {name, " is certified as svm-predict applies it without -b 1."});
    }
    return model;
}

/// A line has one feature's weight for each class. If `bias` is not negative, a last line has the weights of
/// a feature whose value is always that.
inline svm_model read_liblinear(text_file& file, const model_header& header) {
    const std::string& name = file.name();
    const std::string& solver = header.word("solver_type");
    check_classifier(name, solver);
    svm_model model{
        svm_model::form::linear, linear_kernel(), read_labels(name, header), point_rows(name), {}};
    const std::size_t features = header.whole("nr_feature", header.number("nr_feature"));
    const double bias = header.number("bias");
    const Index used = model.labels.size() == 2 ? 1 : std::ssize(model.labels); // as LIBLINEAR's predict does
    const Index columns = solver == "mcsvm_cs" ? std::ssize(model.labels) : used;
    std::vector<double> weights;
    read_body(file, model, features + (bias >= 0 ? 1 : 0), "weight line",
              [&](std::string_view line, const place& at) {
                  for (Index column = 0; column < columns; ++column) {
                      weights.push_back(at.real(next_word(line), "a weight"));
                  }
                  if (!next_word(line).empty()) {
                      at.refuse("bad-file", {"has more than ", counted(columns, "weight")});
                  }
              });
    model.weights = {Eigen::MatrixXd(used, 1), Eigen::VectorXd(used), {1, 0}};
    for (Index column = 0; column < used; ++column) {
        for (std::size_t index = 0; index < features; ++index) {
            model.vectors.add(index + 1, weights[index * columns + column]);
        }
        model.vectors.end_row();
        model.weights.coefficients(column, 0) = 1;
        model.weights.biases(column) = bias >= 0 ? bias * weights[features * columns + column] : 0;
    }
    if (model.ends_abruptly) {
        model.remarks.note(
            "no-line-ending",
            {name, " has no line ending after its last weight, and is certified as it stands."});
    }
    return model;
}

} // namespace detail

inline svm_model read_model(const text_source& source) {
    detail::text_file file(source, detail::longest_data_line);
    const detail::model_header header(file);
    return header.is_liblinear() ? detail::read_liblinear(file, header) : detail::read_libsvm(file, header);
}

} // namespace kernbound
