/// The commands for trained models.
#include "bounds.hpp"
#include "commands.hpp"

#include <kernbound/files.hpp>
#include <kernbound/study/read_options.hpp>

namespace calculator {
namespace {

/// For each of the leader's values: the input's, if that is given.
std::vector<std::optional<std::string>> if_given(const kb::named_inputs& given, const char* name,
                                                 const char* leader, bool or_once = false) {
    if (!given.has(name)) {
        return std::vector<std::optional<std::string>>(given.all(leader).size());
    }
    const std::vector<std::string> values = given.one_for_each(name, leader, or_once);
    return {values.begin(), values.end()};
}

std::vector<kb::model_task> read_models(const invocation& call) {
    if (!call.given.has("model")) {
        return {};
    }
    const std::vector<std::string> trains = call.given.one_for_each("train", "model");
    const auto tests = if_given(call.given, "test", "model");
    const auto costs = if_given(call.given, "cost", "model", true);
    std::vector<kb::model_task> tasks;
    for (const std::string& model : call.given.all("model")) {
        const std::size_t at = tasks.size();
        tasks.push_back({kb::read_model(model), kb::read_data(trains[at]),
                         tests[at] ? std::optional(kb::read_data(*tests[at])) : std::nullopt,
                         costs[at] ? std::optional(kb::parse_real(*costs[at], "cost")) : std::nullopt});
    }
    return tasks;
}

kb::checked_evidence from_scores(const kb::named_inputs& given) {
    const kb::score_columns columns{given.optional_text("label_column"), given.optional_text("score_column")};
    const auto tests = if_given(given, "test", "scores");
    std::vector<kb::score_task> tasks;
    for (const std::string& path : given.all("scores")) {
        const std::size_t at = tasks.size();
        tasks.push_back({kb::read_scores(path, columns),
                         tests[at] ? std::optional(kb::read_scores(*tests[at], columns)) : std::nullopt,
                         kb::scale_from(given, at)});
    }
    return kb::evidence_of_scores(tasks);
}

kb::checked_evidence read_evidence(const invocation& call, const std::vector<kb::model_task>& models) {
    if (!call.given.has("scores") && !call.given.has("model")) {
        throw std::domain_error("give --model and --train, or --scores, with a file for each task");
    }
    const kb::thread_count threads = kb::threads_from(call.given);
    return call.given.has("scores")
               ? from_scores(call.given)
               : kb::evidence_of_models(
                     models, [&](const std::string& file, double done) { call.progress.show(file, done); },
                     threads);
}

} // namespace

void certify_command(const invocation& call) {
    const kb::certify_options options = kb::certify_options_from(call.given);
    call.show(report_of(read_evidence(call, read_models(call)).certify(options), as_option));
}

void pilot_command(const invocation& call) {
    kb::pilot_query query = kb::pilot_from(call.given);
    const kb::certify_options options = kb::certify_options_from(call.given);
    const std::vector<kb::model_task> tasks = read_models(call);
    const kb::checked_evidence pilot = read_evidence(call, tasks);
    kb::model_list models;
    for (const kb::model_task& each : tasks) {
        models.emplace_back(each.model);
    }
    query.spread = query.spread ? query.spread : kb::weight_spread(models, kb::threads_from(call.given));
    call.show(report_of(pilot.plan(query, options, bounds()), as_option));
}

void compression_command(const invocation& call) {
    const kb::certify_options options = kb::certify_options_from(call.given);
    call.show(kb::compression_report(kb::compressed_from(call.given),
                                     {options.delta, options.kernels, options.sharing}, as_option));
}

void next_task_command(const invocation& call) {
    const kb::certify_options options = kb::certify_options_from(call.given);
    const kb::error_rates read = kb::read_rates(call.given.text("rates"));
    call.show(kb::next_task_report(read.rates, {options.delta, options.kernels}, read.remarks, as_option));
}

void cite_command(const invocation& call) {
    call.out << (call.given.has("bound") ? kb::cite(call.given.text("bound")) : kb::bibtex());
}

} // namespace calculator
