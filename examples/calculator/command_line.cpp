/// From the words that were typed to a command's inputs.
#include "commands.hpp"

#include <CLI/CLI.hpp>

namespace calculator {
namespace {

std::string with_dashes(std::string_view name) {
    std::string spelt = std::string("--").append(name);
    std::ranges::replace(spelt, '_', '-');
    return spelt;
}

/// kernel_bound is --kernel-bound, and sharing="apart" is --apart. What is no option keeps its name.
std::string as_option(const kb::input_name& input) {
    static const inputs known;
    const bool is_sharing = input.name == known.sharing.name;
    const frontend::any_option* option =
        known.find(is_sharing && !input.value.empty() ? input.value : input.name);
    if (option == nullptr || option == &known.sharing || option == &known.choices) {
        return kb::as_in_code(input);
    }
    const bool has_value = !option->placeholder.empty() && !input.value.empty();
    return with_dashes(option->name).append(has_value ? " " : "").append(has_value ? input.value : "");
}

bool lists(const option_list& options, const frontend::any_option* option) {
    return std::ranges::count(options, option) > 0;
}

/// The parser gives the option its values.
void declare(CLI::App& parser, frontend::any_option& option, bool repeated) {
    const auto take = [&option, repeated](const CLI::results_t& typed) {
        if (typed.size() > 1 && !repeated) {
            frontend::refuse("input-repeated", {kb::input_name{option.name}, " is given more than once"});
        }
        for (const std::string& each : typed) {
            option.give(each);
        }
        return true;
    };
    CLI::Option* added = parser.add_option(with_dashes(option.name), take, option.help)
                             ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    if (option.placeholder.empty()) {
        added->expected(0)->disable_flag_override();
    } else if (repeated) {
        added->type_name(option.placeholder)->expected(1, -1)->allow_extra_args();
    } else {
        added->type_name(option.placeholder);
    }
}

void dispatch(const std::vector<std::string>& words, std::ostream& out, std::ostream& err,
              progress_meter& progress) {
    CLI::App app("Generalization bounds for learning kernels. Every answer is rounded to the safe side.",
                 "kernbound");
    app.footer("Example:\n  kernbound compare --family sparse:5:1000 --margin 0.1 --epsilon 0.1 --tasks 100");
    app.set_version_flag("--version", std::string("kernbound ").append(kb::version));
    app.require_subcommand(0, 1);
    inputs given(as_option);
    const std::vector<command> all = commands(given);
    std::vector<std::string_view> names;
    for (const command& each : all) {
        CLI::App* parser = app.add_subcommand(each.name, each.help);
        parser->footer("Example:\n  kernbound " + each.name + " " + each.example);
        for (frontend::any_option* option : given.all) {
            if (!words.empty() && words.front() == each.name && lists(each.options, option)) {
                declare(*parser, *option, lists(each.repeated, option));
            }
        }
        names.emplace_back(each.name);
    }
    if (words.empty()) {
        frontend::refuse("usage", {"the command is missing (see --help)"});
    }
    const auto chosen = [&]() -> const command& {
        return all[kb::parse_choice(words.front(), names, "the command")];
    };
    if (!words.front().starts_with('-')) {
        chosen(); // a misspelt command gets the list, and not CLI11's complaint about its options
    }
    try {
        app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    } catch (const CLI::Success& request) {
        app.exit(request, out, out);
        return;
    } catch (const CLI::ParseError& error) {
        frontend::refuse("usage", {error.what(), " (see --help)"});
    }
    given.refuse_conflicts();
    chosen().run({given, out, err, progress});
}

} // namespace

ending run(const std::vector<std::string>& words, std::ostream& out, std::ostream& err, bool show_progress) {
    progress_meter progress(show_progress ? &err : nullptr);
    try {
        dispatch(words, out, err, progress);
        progress.clear();
    } catch (const kb::bad_input& error) {
        progress.clear();
        err << "kernbound: " << frontend::printable(error.cause().text(as_option)) << '\n';
        return {2, error.cause()};
    } catch (const std::bad_alloc&) {
        err << "kernbound: out of memory\n";
        return {1};
    } catch (const std::exception& error) {
        err << "kernbound: " << frontend::printable(error.what()) << '\n';
        return {1};
    }
    if (!out.flush()) {
        err << "kernbound: the output could not be written\n";
        return {1};
    }
    return {0};
}

} // namespace calculator
