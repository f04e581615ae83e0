/// Test sets, and the certificates that need only counts.
#include "bindings.hpp"

#include <kernbound/study/read_options.hpp>
#include <kernbound/study/read_test_sets.hpp>
#include <kernbound/test_sets.hpp>

#include <nanobind/stl/filesystem.h>

namespace bindings {
namespace {

/// holdout() has label for label_column, and so on.
std::string as_holdout_argument(const kb::input_name& input) {
    const std::string_view name = input.name.substr(0, input.name.rfind("_column"));
    return kb::as_in_code({name == "task" ? "tasks" : name, input.value});
}

template <class Fill>
any_dict holdout_by(inputs given, const Fill& fill) {
    try {
        return to_python(without_gil([&] {
                             return report_of(kb::holdout(fill(), kb::holdout_options_from(given)),
                                              as_holdout_argument);
                         }),
                         given);
    } catch (const kb::bad_input& error) {
        raise_value_error(error.cause().text(as_holdout_argument));
    }
}

/// Calls add(task's name, sample) for each sample.
template <class Add>
any_dict holdout_of_samples(const std::vector<std::string>& names, const integers& tasks, inputs given,
                            const Add& add) {
    return holdout_by(given, [&] {
        kb::test_tally tally(kb::loss_from(given));
        const ticker tick;
        for (std::size_t at = 0; at < tasks.size(); ++at) {
            if (at % 65'536 == 0) {
                tick();
            }
            add(tally, names.at(tasks(at)), at);
        }
        return tally;
    });
}

template <class Array>
void require_columns(const std::vector<Array>& columns, std::size_t size) {
    if (columns.size() < 2 ||
        std::any_of(columns.begin(), columns.end(), [&](const Array& each) { return each.size() != size; })) {
        throw std::domain_error("the labels, the predictions and the tasks must be one for each sample");
    }
}

void add_holdout(nb::module_& module) {
    using names_type = const std::vector<std::string>&;
    module.def("holdout_of_labels", [](names_type names, const integers& tasks, names_type labels,
                                       const std::vector<integers>& columns, inputs given) {
        require_columns(columns, tasks.size());
        return holdout_of_samples(
            names, tasks, given, [&](kb::test_tally& tally, std::string_view task, std::size_t at) {
                const auto text = [&](std::size_t column) {
                    return std::string_view(labels.at(columns[column](at)));
                };
                tally.add_labels(task, text(0), text(1),
                                 columns.size() > 2 ? std::optional(text(2)) : std::nullopt);
            });
    });
    module.def("holdout_of_values", [](names_type names, const integers& tasks,
                                       const std::vector<reals>& columns, inputs given) {
        require_columns(columns, tasks.size());
        return holdout_of_samples(
            names, tasks, given, [&](kb::test_tally& tally, std::string_view task, std::size_t at) {
                tally.add_values(task, columns[0](at), columns[1](at),
                                 columns.size() > 2 ? std::optional(columns[2](at)) : std::nullopt);
            });
    });
    module.def("holdout_of_losses", [](const std::vector<kb::test_losses>& losses, inputs given) {
        return holdout_by(given, [&] {
            kb::test_tally tally(kb::loss_from(given));
            tally.add_losses("all", losses.at(0),
                             losses.size() > 1 ? std::optional(losses[1]) : std::nullopt);
            return tally;
        });
    });
    const auto of_table = [](const kb::text_source& source, inputs given) {
        return holdout_by(given, [&] {
            return kb::read_test_table(source, kb::test_columns_from(given), kb::loss_from(given));
        });
    };
    module.def("holdout_of_file",
               [=](const std::filesystem::path& file, inputs given) { return of_table(file, given); });
    module.def("holdout_of_text", [=](const std::string& text, inputs given) {
        std::istringstream in(text);
        return of_table({in, "the frame"}, given);
    });
    module.def("check_holdout", [](inputs given) {
        kb::holdout_options_from(given);
        return kb::loss_from(given).clip.has_value();
    });
    nb::class_<kb::test_losses>(module, "Losses")
        .def_static("of",
                    [](const reals& truths, const reals& predicted, const integers& groups, inputs given) {
                        return without_gil([&] {
                            return kb::losses_of(listed<double>(truths), listed<double>(predicted),
                                                 listed<int>(groups), kb::loss_from(given));
                        });
                    });
}

} // namespace

void add_test_sets(nb::module_& module) {
    add_holdout(module);
    const auto define = [&](const char* name, kb::report (*answer)(inputs)) {
        module.def(name, [answer](inputs given) {
            return to_python(without_gil([&] { return answer(given); }), given);
        });
    };
    define("test_set_bound", [](inputs given) {
        return kb::holdout_report({given.whole("errors", 0), given.whole("samples")},
                                  kb::settings_from(given).delta);
    });
    define("test_size", [](inputs given) {
        return given.has("gain") ? kb::gain_size_report(kb::gain_size_from(given))
                                 : kb::test_size_report(kb::test_size_from(given));
    });
    define("plan_test_sets", [](inputs given) { return kb::test_sets_report(kb::test_sets_from(given)); });
    define("compression", [](inputs given) {
        const kb::problem settings = kb::settings_from(given);
        return kb::compression_report(kb::compressed_from(given),
                                      {settings.delta, given.whole("choices"), settings.sharing});
    });
    const auto next_task = [](const kb::error_rates& read, inputs given) {
        return to_python(without_gil([&] {
                             return kb::next_task_report(
                                 read.rates, {kb::settings_from(given).delta, given.whole("kernels")},
                                 read.remarks);
                         }),
                         given);
    };
    module.def("next_task", [=](const reals& rates, inputs given) {
        return next_task({listed<double>(rates), {}}, given);
    });
    module.def("next_task_of_file", [=](const std::filesystem::path& file, inputs given) {
        return next_task(without_gil([&] { return kb::read_rates(file); }), given);
    });
}

} // namespace bindings
