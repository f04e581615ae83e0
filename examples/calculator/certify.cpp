/// The commands for trained models: certify and holdout.
#include "commands.hpp"
#include "json.hpp"
#include "libsvm_task.hpp"
#include "provenance.hpp"
#include "scores_file.hpp"

#include <kernbound/certificates/certificate_table.hpp>

namespace calculator {
namespace {

struct study {
    std::vector<std::string> names; ///< of each task's training file
    std::vector<kb::task> tasks = {};
    std::vector<std::string> warnings = {};
    std::vector<std::string> notes = {}; ///< what was assumed
    bool one_kernel = true;
    sample_register seen = {};

    void warn(const std::optional<std::string>& warning) {
        if (warning) {
            warnings.push_back(*warning);
        }
    }
};

void check_one_for_each(const arguments& given, const std::string& option, const std::string& leader) {
    if (const std::size_t tasks = given.all(leader).size(); given.all(option).size() != tasks) {
        throw std::domain_error(
            option + " is given " + kb::detail::counted(given.all(option).size(), "time") + " and " + leader +
            " " + kb::detail::counted(tasks, "time") + ", but each task needs one of each");
    }
}

study from_models(const invocation& call) {
    check_one_for_each(call.given, "--train", "--model");
    study read{call.given.all("--train")};
    const std::vector<std::string> models = call.given.all("--model");
    const std::vector<std::string> tests = call.given.all("--test");
    const auto progress_on = [&](const libsvm_data& data) {
        return [&](double done) { call.progress.show(data.path, done); };
    };
    std::optional<kb::kernel> first_kernel;
    for (std::size_t index = 0; index < models.size(); ++index) {
        const libsvm_model model = read_model(models[index]);
        first_kernel = first_kernel.value_or(model.kernel);
        read.one_kernel = read.one_kernel && model.kernel == first_kernel;
        if (model.has_probabilities) {
            read.notes.push_back(model.path + " is certified as svm-predict applies it without -b 1.");
        }
        const libsvm_data train = read_data(read.names[index], model);
        read.warn(check_training_set(model, train));
        read.warn(read.seen.add(train));
        std::optional<kb::test_result> tested;
        if (!tests.empty()) {
            const libsvm_data test = read_data(tests[index], model);
            check_test_set(model, train, test);
            read.warn(read.seen.add(test));
            tested = test_errors(model, test, progress_on(test));
        }
        read.tasks.push_back({training_margins(model, train, progress_on(train)), tested});
    }
    return read;
}

study from_scores(const arguments& given) {
    study read{given.all("--scores")};
    const auto margins_in = [&](const std::string& path) {
        const labelled_scores table = read_scores(path);
        read.warn(read.seen.add(path, table.scores));
        using column = Eigen::Map<const Eigen::VectorXd>;
        return kb::margins_from_scores(column(table.scores.data(), std::ssize(table.scores)),
                                       column(table.labels.data(), std::ssize(table.labels)));
    };
    const std::vector<std::string> tests = given.all("--test");
    for (std::size_t index = 0; index < read.names.size(); ++index) {
        read.tasks.push_back({margins_in(read.names[index])});
        if (!tests.empty()) {
            const kb::margins test = margins_in(tests[index]);
            read.tasks.back().test = kb::test_result{test.errors(), test.samples()};
        }
    }
    return read;
}

study read_study(const invocation& call) {
    const arguments& given = call.given;
    given.refuse_both("--scores", "--model");
    given.refuse_both("--scores", "--train");
    if (!given.has("--scores") && !given.has("--model")) {
        throw std::domain_error("certify needs --model and --train, or --scores, once for each task");
    }
    if (given.has("--test")) {
        check_one_for_each(given, "--test", given.has("--scores") ? "--scores" : "--model");
    }
    study read = given.has("--scores") ? from_scores(given) : from_models(call);
    for (std::size_t index = 0; index < read.tasks.size(); ++index) {
        if (const kb::margins& train = read.tasks[index].train;
            train.errors() + train.errors() > train.samples()) {
            read.warn("most of " + read.names[index] +
                      " is misclassified. Are its labels the wrong way round?");
        }
    }
    if (!given.has("--kernels")) {
        read.notes.emplace_back(
            "Assumed: the kernel was fixed before the data were seen. If P were tried, give --kernels P.");
    }
    if (!read.one_kernel) {
        read.notes.emplace_back("The models' kernels differ, so each task pays for choosing its own.");
    } else if (given.has("--scores") && read.tasks.size() > 1 && !given.has("--apart")) {
        read.notes.emplace_back("Assumed: all tasks share one kernel. If each chose its own, give --apart.");
    }
    return read;
}

json small_count(kb::count value) {
    return static_cast<std::uint64_t>(value.to_uint128());
}

json bound_json(const kb::risk_bound& bound) {
    return {{"risk", or_null(bound.risk)},
            {"verdict", to_string(bound.verdict)},
            {"note", bound.note},
            {"margin", or_null(bound.margin)},
            {"mu", bound.mu.empty() ? json() : json(bound.mu)},
            {"gibbs_risk", or_null(bound.gibbs_risk)}};
}

json certificate_json(const study& read, const kb::certificate& table) {
    json document;
    for (std::size_t index = 0; index < read.tasks.size(); ++index) {
        const kb::task& each = read.tasks[index];
        document["tasks"].push_back({{"file", read.names[index]},
                                     {"samples", small_count(each.train.samples())},
                                     {"train_errors", small_count(each.train.errors())},
                                     {"weight_norm", or_null(each.train.weight_norm())},
                                     {"test_samples", each.test ? small_count(each.test->samples) : json()},
                                     {"test_errors", each.test ? small_count(each.test->errors) : json()}});
    }
    for (const kb::certificate_row& row : table.rows) {
        json object{{"bound", row.name}, {"origin", kb::detail::origin_text(row.origin)}};
        object.update(bound_json(row));
        object["apart"] = bound_json(row.apart);
        document["rows"].push_back(object);
    }
    document["kernels"] = table.options.kernels.to_string();
    document["sharing"] = table.options.sharing == kb::sharing::shared ? "shared" : "apart";
    document["majority_error"] = table.majority_error;
    document["warnings"] = read.warnings;
    document["notes"] = read.notes;
    return document;
}

void print_tasks(std::ostream& out, const study& read) {
    const auto out_of = [](kb::count errors, kb::count samples) {
        return kb::detail::grouped(errors) + "/" + kb::detail::grouped(samples);
    };
    std::vector<kb::detail::text_row> lines{{"task", "training errors", "test errors", "|w|"}};
    for (std::size_t index = 0; index < read.tasks.size(); ++index) {
        const auto& [train, test] = read.tasks[index];
        lines.push_back({read.names[index], out_of(train.errors(), train.samples()),
                         test ? out_of(test->errors, test->samples) : "-",
                         train.weight_norm() ? kb::detail::brief(*train.weight_norm()) : "-"});
    }
    kb::detail::print_table(out, "lrrr", lines);
}

} // namespace

void certify_command(const invocation& call) {
    kb::certify_options options{call.given.delta(), call.given.whole("--kernels", "1"), call.given.sharing()};
    const study read = read_study(call);
    options.sharing = read.one_kernel ? options.sharing : kb::sharing::apart;
    const kb::certificate table = kb::certify(read.tasks, options);
    call.progress.clear();
    if (call.given.has("--json")) {
        print(call.out, certificate_json(read, table));
        return;
    }
    for (const std::string& warning : read.warnings) {
        call.out << "Warning: " << warning << "\n\n";
    }
    print_tasks(call.out, read);
    call.out << '\n' << table;
    for (const std::string& note : read.notes) {
        call.out << note << '\n';
    }
}

void holdout_command(const invocation& call) {
    const kb::test_result test{call.given.whole("--errors", nullptr, 0), call.given.whole("--samples")};
    const kb::failure_probability delta = call.given.delta();
    const double risk = kb::test_set_bound(test, delta);
    if (call.given.has("--json")) {
        print(call.out, {{"risk", risk}});
        return;
    }
    call.out << "risk = " << kb::detail::rounded_text(risk, kb::detail::toward::up, 6)
             << "\nWith probability at least 1 - " << delta.to_string()
             << ", the true error is at most this (Clopper and Pearson),\nif the "
             << kb::detail::counted(test.samples, "test point") << " played no part in training or tuning.\n";
}

} // namespace calculator
