#include "command_line.hpp"

#include "commands.hpp"

#include <CLI/CLI.hpp>

namespace calculator {
namespace {

struct option {
    std::string name;
    std::string value; ///< empty for a flag
    std::string help;
};

const std::vector<option>& options() {
    static const std::vector<option> all{
        {"--family", "FAMILY", std::string(family_forms)},
        {"--margin", "GAMMA", "The margin, at most norm * sqrt(kernel bound)"},
        {"--tasks", "N", "The number of tasks (default 1)"},
        {"--samples", "M", "The number of samples in each task"},
        {"--epsilon", "E", "The gap, between 0 and 1"},
        {"--delta", "D", "The failure probability (default 0.05)"},
        {"--log-delta", "L", "Its natural logarithm, instead"},
        {"--bound", "NAME",
         "multitask (default), lifelong, sharp-multitask, sharp-lifelong, floor-multitask, floor-lifelong, "
         "rademacher, "
         "mohri, cortes, multitask-erm, lifelong-erm, environment, rademacher-hinge, rademacher-lipschitz or "
         "sharp-unequal"},
        {"--kernel-bound", "B", "The largest K(x, x) (default 1)"},
        {"--norm", "R", "The radius of the ball of predictors (default 1)"},
        {"--svm-c", "C", "Instead, R = sqrt(2C). This C multiplies the mean loss: it is m times LIBSVM's"},
        {"--sides", "1|2", "One inequality or both (default 2)"},
        {"--apart", "", "Each task chooses its own kernel"},
        {"--log-base", "2|e", "The logarithm in eq. (15) (default 2, as proved)"},
        {"--cover", "FORM", "Lemma 2 as printed (default) or haussler"},
        {"--cover-constant", "C", "C in the printed Lemma 2, at least 1 (default 1)"},
        {"--lipschitz", "L", "For rademacher-lipschitz: the loss's Lipschitz constant"},
        {"--loss-bound", "M", "For rademacher-lipschitz: the largest loss"},
        {"--sizes", "A:B:...", "For sharp-unequal: the tasks' sizes, which --samples multiplies"},
        {"--solve", "WHAT", "samples, tasks, epsilon or delta (as its natural logarithm)"},
        {"--over", "NAME", "tasks, samples, epsilon, delta, margin or pdim"},
        {"--from", "A", "The first value"},
        {"--to", "B", "The last value"},
        {"--points", "K", "How many values, spaced logarithmically; at most 10,000,000"},
        {"--lemma", "1|2", "1 covers the predictors on samples; 2 covers the kernels"},
        {"--radius", "R", "The radius of the cover"},
        {"--model", "FILE", "A model from LIBSVM's svm-train, once for each task"},
        {"--train", "FILE", "Its training data, once for each task"},
        {"--scores", "FILE",
         "Instead of those two: columns of label and normalised score, once for each task"},
        {"--test", "FILE", "Data or scores that played no part in training or tuning, once for each task"},
        {"--kernels", "P", "How many kernels were tried, from a list fixed beforehand (default 1)"},
        {"--errors", "K", "The number of errors on the test set"},
        {"--json", "", "Print JSON"}};
    return all;
}

struct command {
    std::string name;
    std::string help;
    std::string example;
    void (*run)(const invocation&);
    std::string options;       ///< separated by spaces
    std::string repeated = {}; ///< those that may be given more than once
};

const std::vector<command>& commands() {
    const std::string problem =
        "--family --margin --kernel-bound --norm --svm-c --sides --log-base --cover --cover-constant ";
    const std::string bound = problem + "--bound --apart --lipschitz --loss-bound --sizes ";
    const std::string delta = "--delta --log-delta ";
    static const std::vector<command> all{
        {"epsilon", "The gap that is guaranteed at delta",
         "--family convex:10 --margin 0.1 --tasks 10 --samples 1e10", epsilon_command,
         bound + delta + "--tasks --samples --json"},
        {"delta", "The probability that the gap exceeds epsilon",
         "--family convex:10 --margin 0.1 --tasks 10 --samples 2e10 --epsilon 0.1", delta_command,
         bound + "--tasks --samples --epsilon --json"},
        {"samples", "The least number of samples for each task",
         "--bound sharp-multitask --family sparse:5:1000 --margin 0.1 --tasks 100 --epsilon 0.1",
         samples_command, bound + delta + "--tasks --epsilon --json"},
        {"tasks", "The least number of tasks",
         "--bound lifelong --family pdim:10 --margin 0.1 --samples 1e12 --epsilon 0.1", tasks_command,
         bound + delta + "--samples --epsilon --json"},
        {"compare",
         "Every bound that applies: samples given --epsilon, epsilon given --samples, tasks given both",
         "--family sparse:5:1000 --margin 0.1 --epsilon 0.1 --tasks 100", compare_command,
         problem + delta + "--tasks --samples --epsilon --json"},
        {"sweep", "A curve as CSV, with a column for each --bound",
         "--solve samples --over tasks --from 1 --to 1000 --points 4 --family gaussian --margin 0.1 "
         "--epsilon 0.1 "
         "--bound multitask --bound sharp-multitask",
         sweep_command, bound + delta + "--tasks --samples --epsilon --solve --over --from --to --points",
         "--bound"},
        {"pdim", "A family's pseudodimension", "--family sparse:5:1000", pdim_command, "--family --json"},
        {"cover", "A covering number, as its natural logarithm",
         "--lemma 1 --family convex:10 --samples 1e6 --radius 0.05", cover_command,
         "--lemma --radius --family --tasks --samples --kernel-bound --log-base --cover --cover-constant "
         "--json"},
        {"certify", "Bounds on the true error of trained models",
         "--model examples/digits/0v6.model --train examples/digits/0v6.train --kernels 5", certify_command,
         delta + "--model --train --scores --test --kernels --apart --json",
         "--model --train --scores --test"},
        {"holdout", "The bound on the true error from a test set", "--errors 192 --samples 600",
         holdout_command, delta + "--errors --samples --json"}};
    return all;
}

bool lists(const std::string& list, const std::string& name) {
    const std::vector<std::string_view> names = split(list, ' ');
    return std::find(names.begin(), names.end(), name) != names.end();
}

void declare(CLI::App& app, const command& each) {
    CLI::App* parser = app.add_subcommand(each.name, each.help);
    parser->footer("Example:\n  kernbound " + each.name + " " + each.example);
    for (const option& known : options()) {
        if (!lists(each.options, known.name)) {
            continue;
        }
        if (known.value.empty()) {
            parser->add_flag(known.name, known.help)->disable_flag_override();
        } else {
            parser->add_option(known.name, CLI::callback_t(), known.help)
                ->type_name(known.value)
                ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
        }
    }
}

arguments collect(const CLI::App& parser, const command& chosen) {
    arguments given;
    for (const CLI::Option* typed : parser.get_options()) {
        if (typed->count() > 1 && !lists(chosen.repeated, typed->get_name())) {
            throw std::domain_error(typed->get_name() + " is given more than once");
        }
        if (typed->count() > 0) {
            given.values[typed->get_name()] = typed->results();
        }
    }
    return given;
}

void dispatch(const std::vector<std::string>& words, std::ostream& out, progress_meter& progress) {
    CLI::App app("Generalization bounds for learning kernels. Every answer is rounded to the safe side.",
                 "kernbound");
    app.footer("Example:\n  kernbound compare --family sparse:5:1000 --margin 0.1 --epsilon 0.1 --tasks 100");
    app.set_version_flag("--version", "kernbound " KERNBOUND_VERSION);
    app.require_subcommand(0, 1);
    std::string names;
    for (const command& each : commands()) {
        declare(app, each);
        names += (names.empty() ? "one of " : ", ") + each.name;
    }
    const auto chosen = std::find_if(commands().begin(), commands().end(), [&](const command& each) {
        return !words.empty() && each.name == words.front();
    });
    if (chosen == commands().end() && (words.empty() || !words.front().starts_with('-'))) {
        kb::detail::reject("the command", words.empty() ? "missing" : in_quotes(words.front()), names);
    }
    try {
        app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    } catch (const CLI::Success& request) {
        app.exit(request, out, out);
        return;
    } catch (const CLI::ParseError& error) {
        throw std::domain_error(error.what() + std::string(" (see --help)"));
    }
    if (chosen == commands().end()) {
        kb::detail::reject("the first word", in_quotes(words.front()), names);
    }
    chosen->run({collect(*app.get_subcommand(chosen->name), *chosen), out, progress});
}

} // namespace

int run(const std::vector<std::string>& words, std::ostream& out, std::ostream& err, bool show_progress) {
    progress_meter progress(show_progress ? &err : nullptr);
    try {
        dispatch(words, out, progress);
        progress.clear();
    } catch (const std::domain_error& error) {
        std::string line = error.what();
        std::replace_if(
            line.begin(), line.end(), [](unsigned char letter) { return std::iscntrl(letter) != 0; }, '?');
        progress.clear();
        err << "kernbound: " << line << '\n';
        return 2;
    } catch (const std::bad_alloc&) {
        err << "kernbound: out of memory\n";
        return 1;
    }
    if (!out.flush()) {
        err << "kernbound: the output could not be written\n";
        return 1;
    }
    return 0;
}

} // namespace calculator
