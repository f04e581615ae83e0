/// The commands that read files: trained models and their test sets.
#include "commands.hpp"

#include <frontend/studies.hpp>

#include <iostream>

namespace calculator {
namespace {

kb::text_source source_of(const std::string& path) {
    return path == "-" ? kb::text_source(std::cin, "standard input") : kb::text_source(path);
}

std::vector<kb::model_task> read_models(const inputs& given) {
    std::vector<kb::model_task> tasks;
    for (const std::string& model : given.model.all()) {
        const std::size_t at = tasks.size();
        const std::string train = given.train.for_task(at, given.model);
        const auto test = given.test ? std::optional(given.test.for_task(at, given.model)) : std::nullopt;
        const auto cost =
            given.cost ? std::optional(given.cost.once_or_for_task(at, given.model)) : std::nullopt;
        tasks.push_back({kb::read_model(model), kb::read_data(train),
                         test ? std::optional(kb::read_data(*test)) : std::nullopt, cost});
    }
    return tasks;
}

std::vector<kb::score_task> read_score_tables(const inputs& given) {
    std::vector<kb::score_task> tasks;
    for (std::size_t at = 0; at < given.scores.size(); ++at) {
        const auto read = [&](const inputs::text& files) {
            return kb::read_scores(source_of(files.for_task(at, given.scores)), score_columns_from(given));
        };
        tasks.push_back({read(given.scores), given.test ? std::optional(read(given.test)) : std::nullopt,
                         scale_from(given, at, given.scores), given.normalised.is_given()});
    }
    return tasks;
}

kb::checked_evidence read_evidence(const invocation& call, const std::vector<kb::model_task>& models) {
    if (!call.given.scores && !call.given.model) {
        frontend::refuse("missing-input", {"give ", kb::input_name{"model"}, " and ", kb::input_name{"train"},
                                           ", or ", kb::input_name{"scores"}, ", with a file for each task"});
    }
    const kb::thread_count threads = threads_from(call.given);
    const auto progress = [&](const std::string& file, double done) { call.progress.show(file, done); };
    return call.given.model ? kb::evidence_of_models(models, progress, threads)
                            : kb::evidence_of_scores(read_score_tables(call.given));
}

} // namespace

void certify_command(const invocation& call) {
    const kb::certify_options options = certify_options_from(call.given);
    call.show(report_of(read_evidence(call, read_models(call.given)).certify(options), call.given.spelt));
}

void pilot_command(const invocation& call) {
    kb::pilot_query query = pilot_from(call.given);
    const kb::certify_options options = certify_options_from(call.given);
    const std::vector<kb::model_task> tasks = read_models(call.given);
    const kb::checked_evidence pilot = read_evidence(call, tasks);
    if (!query.study_spread) {
        kb::model_list models;
        for (const kb::model_task& each : tasks) {
            models.emplace_back(each.model);
        }
        query.spread = kb::weight_spread(models, threads_from(call.given));
    }
    call.show(report_of(pilot.plan(query, options, frontend::bounds()), call.given.spelt));
}

void holdout_command(const invocation& call) {
    const inputs& given = call.given;
    if (!given.table) {
        call.show(test_set_bound_for(given));
        return;
    }
    const kb::holdout_options options = holdout_options_from(given);
    const kb::test_tally tally =
        kb::read_test_table(source_of(*given.table), test_columns_from(given), loss_from(given));
    call.show(report_of(kb::holdout(tally, options), given.spelt));
}

void next_task_command(const invocation& call) {
    call.show(next_task_for(kb::read_rates(source_of(*call.given.rates), rate_columns_from(call.given)),
                            call.given));
}

void cite_command(const invocation& call) {
    call.out << (call.given.bound ? kb::cite(*call.given.bound) : kb::bibtex());
}

} // namespace calculator
