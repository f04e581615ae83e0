/// The commands, each with its help and its options.
#include "commands.hpp"

#include <frontend/any_model.hpp>
#include <frontend/questions.hpp>
#include <frontend/test_sets.hpp>

namespace calculator {
namespace {

template <kb::report (*Answer)(const inputs&)>
void shown(const invocation& call) {
    call.show(Answer(call.given));
}

void sweep_command(const invocation& call) {
    const kb::sweep_plan plan =
        sweep_from(call.given, [&](double done) { call.progress.show("sweep", done); });
    const kb::remarks said =
        kb::sweep(call.out, plan,
                  solvers_from(chosen_bounds(call.given), call.given, frontend::left_to_give(plan.over)));
    call.progress.clear();
    for (const std::string& warning : said.warnings(call.given.spelt)) {
        call.err << "Warning: " << frontend::printable(warning) << '\n';
    }
}

void plan_command(const invocation& call) {
    switch (plan_kind_from(call.given)) {
    case frontend::plan_kind::by_bound:
        call.show(plan_for(one_solver_from(call.given), call.given));
        break;
    case frontend::plan_kind::by_test_sets:
        call.show(test_sets_for(call.given));
        break;
    case frontend::plan_kind::from_pilot:
        pilot_command(call);
    }
}

} // namespace

std::vector<command> commands(const inputs& in) {
    using frontend::answer_for, frontend::operator+;
    using list = option_list;
    const list problem = in.of_kernels + in.of_predictors + in.of_planned_model;
    const list bound = problem + in.of_parameters + list{&in.bound, &in.apart};
    const list files =
        in.of_files + in.of_reading + list{&in.family, &in.kernel_bound, &in.kernels, &in.apart};
    const list answer = in.of_delta + list{&in.json, &in.verbose};
    const list table = answer + list{&in.latex};
    return {
        {"epsilon", "The gap that is guaranteed at delta",
         "--family convex:10 --margin 0.1 --tasks 10 --samples 1e10",
         shown<answer_for<kb::quantity::epsilon>>, bound + answer + list{&in.tasks, &in.samples}},
        {"delta", "The probability that the gap exceeds epsilon",
         "--family convex:10 --margin 0.1 --tasks 10 --samples 2e10 --epsilon 0.1",
         shown<answer_for<kb::quantity::delta>>,
         bound + list{&in.tasks, &in.samples, &in.epsilon, &in.json, &in.verbose}},
        {"samples", "The least number of samples for each task",
         "--bound sharp-multitask --family sparse:5:1000 --margin 0.1 --tasks 100 --epsilon 0.1",
         shown<answer_for<kb::quantity::samples>>, bound + answer + list{&in.tasks, &in.epsilon}},
        {"tasks", "The least number of tasks; with --beats, the least at which sharing wins",
         "--bound lifelong --family pdim:10 --margin 0.1 --samples 1e12 --epsilon 0.1",
         shown<frontend::tasks_for>, bound + answer + list{&in.samples, &in.epsilon, &in.beats}},
        {"compare",
         "Every bound that applies: samples given --epsilon, epsilon given --samples, tasks given both",
         "--family sparse:5:1000 --margin 0.1 --epsilon 0.1 --tasks 100",
         shown<frontend::comparison_for>,
         in.of_comparison + list{&in.json, &in.verbose, &in.latex},
         {&in.bound}},
        {"sweep",
         "A curve as CSV, with a column for each --bound",
         "--solve samples --over tasks --from 1 --to 1000 --points 4 --family gaussian --margin 0.1 "
         "--epsilon 0.1 --bound multitask --bound sharp-multitask",
         sweep_command,
         bound + in.of_delta +
             list{&in.tasks, &in.samples, &in.epsilon, &in.solve, &in.over, &in.from, &in.to, &in.points,
                  &in.shared_and_apart, &in.threads},
         {&in.bound}},
        {"plan",
         "The cheapest tasks and samples for a target or a budget; or, with --risk, a forecast from a pilot "
         "or an error rate",
         "--bound svm-lifelong --family finite:5 --margin 0.25 --task-cost 200 --epsilon 0.1", plan_command,
         bound + files + table +
             list{&in.epsilon, &in.budget, &in.task_cost, &in.risk, &in.error_rate, &in.task_spread,
                  &in.power, &in.tasks},
         in.of_files},
        {"test-size", "How many test points to set aside", "--error-rate 0.05 --epsilon 0.02",
         shown<frontend::test_size_for>,
         answer + list{&in.error_rate, &in.epsilon, &in.power, &in.gain, &in.disagreement}},
        {"pdim",
         "A family's pseudodimension",
         "--family sparse:5:1000",
         shown<frontend::pseudodimension_for>,
         {&in.family, &in.json}},
        {"cover",
         "A covering number, as its natural logarithm",
         "--lemma 1 --family convex:10 --samples 1e6 --radius 0.05",
         shown<frontend::cover_for>,
         {&in.lemma, &in.radius, &in.family, &in.tasks, &in.samples, &in.kernel_bound, &in.log_base,
          &in.cover, &in.cover_constant, &in.json}},
        {"certify", "Bounds on the true error of trained models",
         "--model examples/digits/0v6.model --train examples/digits/0v6.train --kernels 5 --cost 1",
         certify_command, files + table + list{&in.cost, &in.costs, &in.next_task},
         in.of_files + list{&in.cost}},
        {"pac-bayes",
         "A bound on the true error of any trained model, from its bits or its KL divergence. The training "
         "error, the samples and a task's part take one value, or one for each task",
         "--training-error 0.02 0.05 0.1 --samples 2000 1000 500 --shared-bits 300 --task-bits 20",
         shown<frontend::pac_bayes_for>,
         in.of_model + table + list{&in.tasks, &in.samples, &in.weights, &in.next_task},
         {&in.training_error, &in.samples, &in.task_kl, &in.task_bits}},
        {"holdout",
         "What test sets say: of a model's error, or of its gains over rivals",
         "--table examples/digits/tasks.csv",
         holdout_command,
         in.of_table + table + list{&in.table, &in.errors, &in.samples},
         {&in.against}},
        {"compression",
         "The bound on the true error of a learner that keeps few of its samples",
         "--kept 47 70 --samples 240 240",
         shown<frontend::compression_for>,
         answer + list{&in.kept, &in.samples, &in.kernels, &in.apart, &in.shared},
         {&in.kept, &in.samples}},
        {"next-task", "The bound on the expected error on a new task, from each task's test error",
         "--rates examples/digits/test_errors.txt --kernels 5", next_task_command,
         answer + list{&in.rates, &in.errors_column, &in.task_column, &in.measure, &in.kernels}},
        {"cite",
         "BibTeX for a bound, a certificate's row, or everything",
         "--bound pac-bayes",
         cite_command,
         {&in.bound}}};
}

} // namespace calculator
