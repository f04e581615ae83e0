/// Every input of the front ends, declared once: its name, its type, its help, and what it cannot go with.
/// Python takes the name as a keyword, and the calculator as an option, with - for _.
#pragma once

#include "catalogue.hpp"
#include "option.hpp"

#include <kernbound/files/test_columns.hpp>
#include <kernbound/questions/sweep.hpp>
#include <kernbound/statistics/holdout.hpp>

#include <list>

namespace frontend {
enum class one_or_two { one, two };
}

template <>
inline constexpr std::array<std::string_view, 2> kernbound::detail::names_of<frontend::one_or_two>{"1", "2"};

namespace frontend {

inline std::string bound_names() {
    std::string names;
    for (const kb::bound_entry& entry : bounds()) {
        names += (names.empty() ? "" : ", ") + std::string(entry.about.name);
    }
    return names + ". The default is the first, and in a comparison all that apply";
}

/// As an input, a bound's parameter has _ for its -.
inline std::string input_for(const kb::detail::bound_parameter& parameter) {
    return kb::as_in_code({"bound", parameter.name});
}

struct inputs {
    using flag = any_option;
    using real = option<double>;
    using whole = option<kb::count>;
    using text = option<std::string>;

    kb::spelling spelt;           ///< how this front end writes an input's name in a message
    std::vector<any_option*> all; ///< in the order of the help

    // A question
    option<kb::kernel_family> family{all, {"family", "FAMILY", kb::family_forms()}};
    real margin{all, {"margin", "GAMMA", "The margin, at most norm * sqrt(kernel bound)"}};
    whole tasks{all, {"tasks", "N", "The number of tasks (default 1)"}};
    whole samples{all, {"samples", "M", "The number of samples in each task"}};
    real epsilon{all, {"epsilon", "E", "The generalization gap, between 0 and 1"}};
    real delta{all, {"delta", "D", "The failure probability, at most 0.5 (default 0.05)"}};
    real log_delta{all, {"log_delta", "L", "Its natural logarithm, instead", {&delta}}};
    text bound{all, {"bound", "NAME", bound_names()}};

    // The rest of a problem
    real kernel_bound{all, {"kernel_bound", "B", "The largest K(x, x) (default 1)"}};
    real norm{all, {"norm", "R", "The radius of the ball of predictors (default 1)"}};
    real svm_c{all,
               {"svm_c",
                "C",
                "Instead, R = sqrt(2C). This C multiplies the mean loss: it is m times LIBSVM's",
                {&norm}}};
    real lipschitz{all,
                   {"lipschitz", "X",
                    "Instead of the margin, for regression: the Lipschitz constant of a loss in [0, 1]"}};
    option<one_or_two> sides{all, {"sides", "1|2", "One inequality or both (default 2)"}};
    option<kb::sharing> sharing{all, {"sharing", "NAME", "Python's form of the next two"}};
    flag apart{all, {"apart", "", "Each task learns apart, and chooses its own kernel"}};
    flag shared{all, {"shared", "", "You state that the tasks chose one kernel together", {&apart}}};
    option<kb::log_base> log_base{
        all, {"log_base", "2|e", "The logarithm in eq. (15); the paper proves it for 2 (default)"}};
    option<kb::cover_form> cover{
        all, {"cover", "printed|haussler", "The form of the paper's Lemma 2 (default printed)"}};
    real cover_constant{all, {"cover_constant", "C", "C in the printed Lemma 2, at least 1 (default 1)"}};
    real slack{
        all,
        {"slack", "H", "For one learner's bounds: a training set's mean squared hinge loss (default 0)"}};
    real spread{all,
                {"spread", "r",
                 "The root mean square distance of the tasks' weights from a centre, in the norm's units"}};
    whole rank{all, {"rank", "K", "The dimension of a subspace that holds all the tasks' weights"}};
    whole linear_features{
        all, {"linear_features", "L", "With a rank: the kernel's number of features, counting a bias"}};

    real top_eigenvalue{all,
                        {"top_eigenvalue", "MU",
                         "With a rank: a bound, known beforehand, on the top eigenvalue of the features' "
                         "true, uncentred covariance, over the kernel bound (default 1)"}};

    text beats{all,
               {"beats",
                "NAME",
                "Instead: from how many tasks the bound, shared, needs fewer samples than this one does for "
                "tasks apart",
                {&samples, &apart}}};

    // Any model, by its complexity
    real training_error{all,
                        {"training_error", "E", "For the PAC-Bayes bounds: the training error, from 0 to 1"}};
    real shared_kl{
        all, {"shared_kl", "NATS", "The KL divergence of the part that the tasks share (default none)"}};
    real shared_bits{all, {"shared_bits", "BITS", "Its length in bits, instead", {&shared_kl}}};
    real task_kl{all, {"task_kl", "NATS", "The KL divergence of each task's own part"}};
    real task_bits{all, {"task_bits", "BITS", "Its length in bits, instead", {&task_kl}}};
    real alone_kl{
        all, {"alone_kl", "NATS", "The KL divergence of a task that learns apart (default both parts')"}};
    real alone_bits{all, {"alone_bits", "BITS", "Its length in bits, instead", {&alone_kl}}};
    real alone_training_error{all,
                              {"alone_training_error", "E", "That task's training error, if it differs"}};
    option<given_value> draws{
        all,
        {"draws", "N|exact",
         "With a KL divergence: how many models were drawn to measure the training error"}};
    flag prefix_free{all, {"prefix_free", "", "You state that no part's code word is the start of another"}};

    // Plans
    real task_cost{all,
                   {"task_cost", "C",
                    "What a new task costs, in samples. With an error rate, count its training samples"}};
    real budget{
        all,
        {"budget", "X", "Instead of a target: the most that all tasks and samples may cost", {&epsilon}}};
    real risk{all, {"risk", "R", "With a pilot's files or an error rate: the target for the whole error"}};
    real error_rate{all, {"error_rate", "R", "The true error that you expect"}};
    real task_spread{
        all, {"task_spread", "S", "The standard deviation of the tasks' true errors that you expect"}};
    real power{all, {"power", "P", "The chance that the study succeeds (default 0.8)"}};
    real gain{
        all,
        {"gain", "D", "Instead: the true gain over a rival that is to be shown", {&error_rate, &epsilon}}};
    real disagreement{
        all,
        {"disagreement", "R", "With a gain: the share of samples on which just one of the two is wrong"}};

    // Sweeps and covers
    option<kb::quantity> solve{
        all, {"solve", "WHAT", "samples, tasks, epsilon or delta (as its natural logarithm)"}};
    option<kb::quantity> over{
        all,
        {"over", "NAME",
         "tasks, samples, epsilon, delta, margin, pdim, norm, kernels, spread, rank or top-eigenvalue"}};
    flag shared_and_apart{all,
                          {"shared_and_apart",
                           "",
                           "Two columns for each bound: tasks that share, and tasks learnt apart",
                           {&apart}}};
    option<given_value> from{all, {"from", "A", "The first value"}};
    option<given_value> to{all, {"to", "B", "The last value"}};
    whole points{all, {"points", "K", "How many values, spaced logarithmically; at most 10,000,000"}};
    option<one_or_two> lemma{all,
                             {"lemma", "1|2", "1 covers the predictors on samples; 2 covers the kernels"}};
    real radius{all, {"radius", "R", "The radius of the cover"}};

    // Test sets
    option<count_or_zero> errors{all, {"errors", "K", "The number of errors on the test set"}};
    text table{
        all,
        {"table", "FILE", "A line for each test sample, or for each task; - is standard input", {&errors}}};
    text rates{all, {"rates", "FILE", "A line for each task, with its error rate on its test set"}};
    text against{
        all,
        {"against", "COLUMN", "Each rival's predictions, or its errors; a positive gain favours the model"}};
    option<kb::error_measure> measure{
        all, {"measure", "NAME", "What the columns hold: errors, correct, error-rate or accuracy"}};
    text label_column{all, {"label_column", "NAME", "The header's name for the labels"}};
    text prediction_column{all, {"prediction_column", "NAME", "The header's name for the predictions"}};
    text task_column{all, {"task_column", "NAME", "The header's name for the tasks"}};
    text group_column{all,
                      {"group_column", "NAME",
                       "The header's name for groups, such as patients, each of which counts as one sample"}};
    text errors_column{
        all, {"errors_column", "NAME", "The header's name for each task's errors, error rate or accuracy"}};
    text samples_column{all, {"samples_column", "NAME", "The header's name for each task's test samples"}};
    option<kb::task_weights> weights{
        all, {"weights", "size|equal", "How the tasks count in the mean (default size)"}};
    option<kb::loss_kind> loss{all, {"loss", "NAME", "error (default), absolute or squared"}};
    real clip{all, {"clip", "C", "For a real loss: larger errors count as C. Fix it beforehand"}};
    flag held_out{all,
                  {"held_out", "",
                   "You state that the tasks played no part in what they share: also bound a new task"}};

    // Trained models
    text model{all, {"model", "FILE", "Models from LIBSVM or LIBLINEAR, one for each task", {&label_column}}};
    text train{all, {"train", "FILE", "Their training data, one for each task"}};
    real cost{all, {"cost", "C", "LIBSVM's -c, once or for each task. It adds the row support-vectors"}};
    text scores{all,
                {"scores",
                 "FILE",
                 "Instead of models: tables of label and score, one for each task",
                 {&model, &train, &cost}}};
    text test{
        all, {"test", "FILE", "Data or scores that played no part in training or tuning, one for each task"}};
    text score_column{all, {"score_column", "NAME", "The header's name for the scores", {&model}}};
    real weight_norm{all,
                     {"weight_norm",
                      "W",
                      "With raw decision values as scores: |w| without the bias, for each task",
                      {&model}}};
    real bias{all, {"bias", "b", "With raw decision values as scores: the bias, for each task", {&model}}};
    flag normalised{all,
                    {"normalised",
                     "",
                     "You state that each score is f(x) / (sqrt(|w|^2 + b^2) sqrt(K(x, x) + 1))",
                     {&model}}};
    flag independent{
        all, {"independent", "", "You state that the samples are independent draws, though some look alike"}};
    whole kernels{all,
                  {"kernels", "P", "How many kernels were tried, from a list fixed beforehand (default 1)"}};
    whole costs{all, {"costs", "Q", "How many costs were tried, from a list fixed beforehand (default 1)"}};
    flag next_task{all, {"next_task", "", "Also bound the expected error on a new task"}};
    option<count_or_zero> kept{all, {"kept", "K", "How many samples the learner keeps, for each task"}};
    whole choices{all, {"choices", "P", "Python's name for the number of learners that were tried"}};
    whole start{all, {"start", "K", "Pick-to-Learn starts from this many samples of each class"}};
    whole rounds{all, {"rounds", "K", "Pick-to-Learn trains at most this often"}};

    // The output
    real threads{all,
                 {"threads", "T", "How many threads to use (default all cores). No answer depends on it"}};
    flag json{all, {"json", "", "Print JSON"}};
    flag verbose{all, {"verbose", "", "Also print the terms, the sources and every assumption"}};
    flag latex{all, {"latex", "", "Print a LaTeX table, for booktabs", {&json}}};

    // Those that go together
    option_list of_delta{&delta, &log_delta};
    option_list of_predictors{&margin, &norm,     &svm_c,           &lipschitz,
                              &sides,  &log_base, &cover,           &cover_constant,
                              &slack,  &rank,     &linear_features, &top_eigenvalue};
    option_list of_kernels{&family, &kernel_bound, &spread};
    option_list of_model{&training_error, &shared_kl, &shared_bits, &task_kl,
                         &task_bits,      &draws,     &prefix_free};
    option_list of_planned_model = of_model + option_list{&alone_kl, &alone_bits, &alone_training_error};
    option_list of_comparison = of_kernels + of_predictors + of_planned_model + of_delta +
                                option_list{&tasks, &samples, &epsilon, &bound};

    option_list of_files{&model, &train, &scores, &test, &weight_norm, &bias};
    option_list of_reading{&label_column, &score_column, &normalised, &independent, &shared, &threads};
    option_list of_table{&against,      &measure,       &label_column,   &prediction_column, &task_column,
                         &group_column, &errors_column, &samples_column, &weights,           &loss,
                         &clip,         &held_out,      &kernels};
    option_list of_parameters; ///< that only some bounds have

    explicit inputs(kb::spelling spelling = kb::as_in_code) : spelt(spelling) {
        for (const kb::bound_entry& entry : bounds()) {
            for (const kb::detail::bound_parameter& parameter : entry.parameters) {
                if (find(input_for(parameter)) == nullptr) {
                    const declaration declared{
                        input_for(parameter), parameter.is_list ? "A:B:..." : "X",
                        kb::detail::joined({"For ", entry.about.name, ": ", parameter.help})};
                    of_parameters.push_back(&parameters_.emplace_back(all, declared));
                }
            }
        }
    }

    /// Null if there is no such input.
    [[nodiscard]] any_option* find(std::string_view name) const {
        const auto found = std::ranges::find(all, name, &any_option::name);
        return found == all.end() ? nullptr : *found;
    }

    /// Once all of them are given.
    void refuse_conflicts() const {
        for (const any_option* one : all) {
            for (const any_option* other : one->conflicts) {
                if (one->is_given() && other->is_given()) {
                    kb::detail::refuse_both(other->name, one->name);
                }
            }
        }
    }

private:
    std::list<any_option> parameters_;
};

inline kb::failure_probability delta_from(const inputs& given) {
    return given.log_delta ? kb::log_delta(*given.log_delta)
           : given.delta   ? *given.delta
                           : kb::holdout_options().delta;
}

inline std::optional<kb::sharing> sharing_from(const inputs& given) {
    return given.apart ? kb::sharing::apart : given.shared ? kb::sharing::shared : given.sharing.optional();
}

inline kb::thread_count threads_from(const inputs& given) {
    return given.threads ? *given.threads : kb::all_cores();
}

} // namespace frontend
