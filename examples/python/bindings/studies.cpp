/// Trained models and their data. Dense arrays are viewed, and the Python objects that wrap them keep them
/// alive.
#include "bindings.hpp"

#include <frontend/studies.hpp>

#include <kernbound/samples/split.hpp>

#include <nanobind/stl/function.h>

namespace bindings {
namespace {

template <class Scalar>
using matrix_of = nb::ndarray<const Scalar, nb::ndim<2>, nb::device::cpu>;
using matrix = matrix_of<double>;

template <class Scalar>
auto viewed(const matrix_of<Scalar>& array) {
    using rows = Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
    return Eigen::Map<const rows, 0, Eigen::Stride<Eigen::Dynamic, Eigen::Dynamic>>(
        array.data(), static_cast<Eigen::Index>(array.shape(0)), static_cast<Eigen::Index>(array.shape(1)),
        {array.stride(0), array.stride(1)});
}

template <class Scalar, class Array>
Eigen::VectorX<Scalar> vector_of(const Array& array) {
    Eigen::VectorX<Scalar> values(array.size());
    std::copy_n(array.data(), array.size(), values.data());
    return values;
}

real_array array_of(const auto& values) {
    return to_array({values.begin(), values.end()});
}

template <class Scalar>
kb::point_rows dense_points(const std::string& name, const matrix_of<Scalar>& array) {
    return kb::point_rows::view_of(name, viewed(array));
}

/// From SciPy's compressed rows, which have been checked.
kb::point_rows sparse_points(const std::string& name, const reals& values, const integers& columns,
                             const integers& starts) {
    kb::point_rows rows(name);
    for (std::size_t row = 0; row + 1 < starts.size(); ++row) {
        rows.add(0, 0); // columns count from 0, even if the first is empty
        for (std::int64_t at = starts(row); at < starts(row + 1); ++at) {
            rows.add(columns(at), values(at));
        }
        rows.end_row();
    }
    return rows;
}

kb::pairwise_weights weights_of(const matrix& coefficients, const reals& biases,
                                const integers& class_sizes) {
    return {viewed(coefficients), vector_of<double>(biases), listed<Eigen::Index>(class_sizes)};
}

kb::kernel kernel_named(std::string_view name, double gamma, int degree, double coef0) {
    const std::size_t form =
        kb::parse_choice(name, std::array<std::string_view, 3>{"linear", "poly", "rbf"}, "the kernel");
    return form == 0   ? kb::linear_kernel()
           : form == 1 ? kb::polynomial_kernel({degree, gamma, coef0})
                       : kb::rbf_kernel(gamma);
}

kb::svm_model make_model(std::string_view kind, const kb::kernel& kernel, const reals& labels,
                         const kb::point_rows& vectors, const kb::pairwise_weights& weights) {
    const std::size_t form =
        kb::parse_choice(kind, std::array<std::string_view, 3>{"c_svc", "nu_svc", "linear"}, "the kind");
    return {static_cast<kb::svm_model::form>(form), kernel, listed<double>(labels), vectors, weights};
}

using study_type = kb::checked_evidence;

study_type of_models(const std::vector<kb::model_task>& tasks, nb::handle progress, inputs given) {
    return without_gil([&, tick = ticker(progress)] {
        return kb::evidence_of_models(
            tasks, [&](const std::string&, double done) { tick(done); }, frontend::threads_from(given));
    });
}

/// Its samples have been checked as they were before the model's own steps.
void add_model(study_type& study, const kb::model_task& task, nb::handle progress, inputs given) {
    const ticker tick(progress);
    const gil_released scope;
    kb::detail::check_provenance(task.model, task.train, task.test, study.remarks);
    study.tasks.push_back(kb::detail::evidence_of(
        task, [&](const std::string&, double done) { tick(done); }, frontend::threads_from(given)));
}

template <class Scalar>
void add_gram(study_type& study, const std::string& name, const matrix_of<Scalar>& gram,
              const kb::precomputed_model& model, const integers& classes, nb::handle progress,
              inputs given) {
    study.tasks.push_back(without_gil([&] {
        const auto options = given.cost.is_given()
                                 ? std::optional(kb::svm_options{.cost = *given.cost,
                                                                 .progress = ticker(progress),
                                                                 .threads = frontend::threads_from(given)})
                                 : std::nullopt;
        return kb::evidence_of_gram(viewed(gram), model, vector_of<int>(classes), options);
    }));
    study.tasks.back().name = name;
}

kb::outcomes outcomes_of(const integers& predicted, const integers& classes) {
    return kb::count_outcomes(listed<int>(predicted), listed<int>(classes));
}

template <class Scalar>
real_array precomputed_values(const kb::precomputed_model& model, const matrix_of<Scalar>& values) {
    return array_of(without_gil([&] { return kb::decision_values(viewed(values), model); }));
}

template <class Scalar>
real_array precomputed_classes(const kb::precomputed_model& model, const matrix_of<Scalar>& values) {
    return array_of(without_gil([&] { return kb::predicted_classes(viewed(values), model); }));
}

using verdict_lists = std::vector<std::pair<integers, reals>>;

nb::tuple picked(const std::vector<integers>& classes,
                 const std::function<verdict_lists(const kb::row_positions&)>& train, inputs given,
                 std::optional<std::uint64_t> seed, nb::handle progress, const kb::remarks& found) {
    const call_in_flight counted;
    std::vector<Eigen::VectorXi> all(classes.size());
    std::transform(classes.begin(), classes.end(), all.begin(), vector_of<int, integers>);
    const auto verdicts = [&](const kb::row_positions& rows) {
        call_in_flight::check();
        std::vector<kb::row_verdicts> converted;
        for (const auto& [wrong, margins] : train(rows)) {
            converted.push_back({vector_of<int>(wrong).array() != 0, vector_of<double>(margins)});
        }
        return converted;
    };
    const kb::failure_probability delta = delta_from(given);
    const kb::picked_rows result = kb::pick_rows(
        all, verdicts,
        {delta, *given.choices, sharing_from(given).value_or(kb::pick_options().sharing), *given.start,
         given.rounds.optional(), seed, ticker(progress), given.independent.is_given()},
        found);
    const bool withheld = result.remarks.has_warnings();
    const std::string headline =
        withheld ? "There is no certificate." : kb::detail::headline_of_risk(result.risk, delta);
    return nb::make_tuple(result.remarks, result.kept, withheld ? std::nullopt : std::optional(result.risk),
                          from_count(result.rounds), result.finished, headline);
}

void add_data(nb::module_& module) {
    nb::class_<kb::point_rows>(module, "Points")
        .def_static("dense", &dense_points<double>, nb::arg("name"), nb::arg("array").noconvert(),
                    nb::keep_alive<0, 2>())
        .def_static("dense", &dense_points<float>, nb::arg("name"), nb::arg("array").noconvert(),
                    nb::keep_alive<0, 2>())
        .def_static("sparse", &sparse_points);
    nb::class_<kb::labelled_points>(module, "Data")
        .def(
            "__init__",
            [](kb::labelled_points* self, const kb::point_rows& points, const reals& labels) {
                new (self) kb::labelled_points{points, listed<double>(labels)};
            },
            nb::keep_alive<1, 2>())
        .def_ro("points", &kb::labelled_points::points);
    nb::class_<kb::remarks>(module, "Remarks")
        .def(nb::init<>())
        .def_prop_ro("warnings", [](const kb::remarks& said) { return said.warnings(); })

        .def("add", nb::overload_cast<const kb::remarks&>(&kb::remarks::add))
        .def("assume", [](kb::remarks& said, std::string_view code,
                          std::string_view text) { said.assume(code, {text}); })
        .def("note", [](kb::remarks& said, std::string_view code, std::string_view text) {
            said.note(code, {text});
        });
    nb::class_<kb::kernel>(module, "Kernel").def(nb::new_(&kernel_named));
    nb::class_<kb::pairwise_weights>(module, "Weights").def(nb::new_(&weights_of));
    nb::class_<kb::svm_model>(module, "Model")
        .def_static("of", &make_model, nb::keep_alive<0, 4>())
        .def(
            "decision_values",
            [](const kb::svm_model& model, const kb::point_rows& points, nb::handle progress, inputs given) {
                return array_of(without_gil([&] {
                    return kb::decision_values(model, points, ticker(progress),
                                               frontend::threads_from(given));
                }));
            },
            nb::arg("points"), nb::arg("progress").none(), nb::arg("given"))
        .def("predicted_classes", [](const kb::svm_model& model, const kb::point_rows& points, inputs given) {
            const kb::thread_count threads = frontend::threads_from(given);
            return array_of(without_gil([&] { return kb::predicted_classes(model, points, {}, threads); }));
        });
    nb::class_<kb::precomputed_model>(module, "PrecomputedModel")
        .def(nb::new_([](const integers& support, const kb::pairwise_weights& weights) {
            return kb::precomputed_model{listed<Eigen::Index>(support), weights};
        }))
        .def("decision_values", &precomputed_values<double>, nb::arg().noconvert())
        .def("decision_values", &precomputed_values<float>, nb::arg().noconvert())
        .def("predicted_classes", &precomputed_classes<double>, nb::arg().noconvert())
        .def("predicted_classes", &precomputed_classes<float>, nb::arg().noconvert());
    nb::class_<kb::labelled_scores>(module, "Scores")
        .def(nb::new_([](const std::string& name, const reals& labels, const reals& scores) {
            return kb::labelled_scores{name, listed<double>(labels), listed<double>(scores)};
        }));

    nb::class_<kb::model_task>(module, "ModelTask")
        .def(nb::init<kb::svm_model, kb::labelled_points, std::optional<kb::labelled_points>,
                      std::optional<double>>(),
             nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none(), nb::keep_alive<1, 2>(),
             nb::keep_alive<1, 3>(), nb::keep_alive<1, 4>());
    nb::class_<kb::score_task>(module, "ScoreTask")
        .def(nb::new_([](const kb::labelled_scores& train, const std::optional<kb::labelled_scores>& test,
                         inputs scale) {
                 return kb::score_task{train, test, frontend::scale_from(scale, 0, scale.bias),
                                       scale.normalised.is_given()};
             }),
             nb::arg(), nb::arg().none(), nb::arg());
    module.def("read_model", [](path file) { return without_gil([&] { return kb::read_model(file); }); });
    module.def("read_data", [](path file) { return without_gil([&] { return kb::read_data(file); }); });
    module.def("read_scores", [](path file, inputs given) {
        return without_gil([&] { return kb::read_scores(file, frontend::score_columns_from(given)); });
    });
    module.def("check_samples",
               [](const std::vector<std::tuple<const kb::point_rows*, reals, bool>>& sets, bool items) {
                   std::vector<kb::sample_set> all;
                   all.reserve(sets.size());
                   for (const auto& [points, labels, is_test] : sets) {
                       all.emplace_back(*points, std::span(labels.data(), labels.size()), is_test);
                   }
                   const gil_released scope;
                   return kb::check_samples(all, items ? kb::sample_kind::items : kb::sample_kind::points);
               });
}

void add_study(nb::module_& module) {
    nb::enum_<kb::split_status>(module, "Split")
        .value("confirmed", kb::split_status::confirmed)
        .value("unconfirmed", kb::split_status::unconfirmed);
    module.def("check_options", [](inputs given) {
        frontend::certify_options_from(given);
        frontend::threads_from(given);
    });
    nb::class_<study_type>(module, "Study")
        .def("add_losses",
             [](study_type& study, const std::string& name, const kb::test_losses& losses) {
                 const char* reason = "it needs independent training samples of a classifier";
                 study.tasks.push_back({.name = name, .why_no_margins = reason, .losses = losses});
             })
        .def("set_split", [](study_type& study, std::size_t task,
                             kb::split_status split) { study.tasks.at(task).split = split; })
        .def("set_refit",
             [](study_type& study, std::size_t task, const integers& predicted, const integers& classes) {
                 study.tasks.at(task).refit = outcomes_of(predicted, classes);
             })
        .def("set_features", [](study_type& study, std::size_t task,
                                const std::string& steps) { study.tasks.at(task).features = steps; })
        .def("set_candidates",
             [](study_type& study, inputs given) { study.tasks.at(0).candidates = *given.kernels; })
        .def(nb::init<>())
        .def_rw("remarks", &study_type::remarks)
        .def("add_model", &add_model, nb::arg("task"), nb::arg("progress").none(), nb::arg("given"))
        .def_static("of_models", &of_models, nb::arg("tasks"), nb::arg("progress").none(), nb::arg("given"))
        .def_static("of_scores", &kb::evidence_of_scores, releasing_gil())
        .def("add_gram", &add_gram<double>, nb::arg("name"), nb::arg("gram").noconvert(), nb::arg("model"),
             nb::arg("classes"), nb::arg("progress").none(), nb::arg("given"))
        .def("add_gram", &add_gram<float>, nb::arg("name"), nb::arg("gram").noconvert(), nb::arg("model"),
             nb::arg("classes"), nb::arg("progress").none(), nb::arg("given"))
        .def("add_predictions",
             [](study_type& study, const std::string& name, const integers& predicted,
                const integers& classes, const std::string& reason) {
                 study.tasks.push_back(
                     {.name = name, .train = outcomes_of(predicted, classes), .why_no_margins = reason});
             })
        .def("add_test_predictions",
             [](study_type& study, const integers& predicted, const integers& classes) {
                 study.tasks.at(study.tasks.size() - 1).test = outcomes_of(predicted, classes);
             })
        .def("add_unchecked_cost", [](study_type& study, double cost) { study.tasks.back().kept = {cost}; })
        .def("set_choices",
             [](study_type& study, std::size_t task, inputs given) {
                 const kb::certify_options read = frontend::certify_options_from(given);
                 study.tasks.at(task).chosen = {read.family, read.kernels, read.costs};
             })
        .def("certify",
             [](const study_type& study, inputs given) {
                 return reported(
                     [&] { return report_of(study.certify(frontend::certify_options_from(given))); });
             })
        .def(
            "plan",
            [](const study_type& study, inputs given, std::optional<double> spread) {
                kb::pilot_query query = frontend::pilot_from(given);
                query.spread = spread;
                const kb::certify_options options = frontend::certify_options_from(given);
                return reported([&] { return report_of(study.plan(query, options, frontend::bounds())); });
            },
            nb::arg("given"), nb::arg("spread").none());
}

} // namespace

void add_studies(nb::module_& module) {
    add_data(module);
    add_study(module);
    module.def("weight_spread", [](const std::vector<kb::svm_model>& models, inputs given) {
        const gil_released scope;
        return kb::weight_spread({models.begin(), models.end()}, frontend::threads_from(given));
    });
    module.def("trace_complexity", [](const matrix& gram, inputs given) {
        return without_gil([&] { return kb::trace_complexity(viewed(gram), *given.norm); });
    });
    module.def("pick_rows", &picked, nb::arg("classes"), nb::arg("train"), nb::arg("given"),
               nb::arg("seed").none(), nb::arg("progress").none(), nb::arg("found"));
    module.def("choose_test_samples", &kb::detail::choose_test_samples);
    module.def("verdicts_from_scores", [](const matrix& scores, const integers& labels) {
        const kb::row_verdicts found =
            kb::detail::verdicts_from_scores(viewed(scores), vector_of<int>(labels));
        return std::pair(array_of(found.wrong), array_of(found.margins));
    });
    module.def(
        "cite", [](const std::optional<std::string>& name) { return name ? kb::cite(*name) : kb::bibtex(); },
        nb::arg("name").none());
}

} // namespace bindings
