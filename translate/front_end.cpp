#include "front_end.h"

#include <clang/CodeGen/CodeGenAction.h>
#include <clang/Driver/Compilation.h>
#include <clang/Driver/Driver.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <llvm/Passes/PassPlugin.h>
#include <llvm/TargetParser/Host.h>

using namespace clang;

/* Debian's clang refers to this optimiser, which is a package of its own and never runs here. */
__attribute__((weak)) llvm::PassPluginLibraryInfo getPollyPluginInfo();
llvm::PassPluginLibraryInfo getPollyPluginInfo()
{
    return {LLVM_PLUGIN_API_VERSION, "Polly", "", [](llvm::PassBuilder &) {}};
}

static bool refuse_options()
{
    llvm::errs() << "error: with these options clang makes no code that can be translated\n";
    return false;
}

static bool compile(CompilerInstance &compiler)
{
    compiler.createDiagnostics();
    switch (compiler.getFrontendOpts().ProgramAction) {
    case frontend::EmitBC:
        return compiler.ExecuteAction(*new EmitBCAction);
    case frontend::GeneratePCH:
        return compiler.ExecuteAction(*new GeneratePCHAction);
    default:
        return refuse_options();
    }
}

bool run_front_end(const char *const *command, size_t count)
{
    llvm::install_out_of_memory_new_handler();
    llvm::ArrayRef<const char *> words(command, count);
    DiagnosticOptions *options = CreateAndPopulateDiagOpts(words).release();
    DiagnosticsEngine diagnostics(new DiagnosticIDs, options,
                                  new TextDiagnosticPrinter(llvm::errs(), options));
    /* The compiler reports unknown ones. */
    ProcessWarningOptions(diagnostics, *options, false);
    driver::Driver driver(*command, llvm::sys::getDefaultTargetTriple(), diagnostics);
    const driver::Compilation *plan = driver.BuildCompilation(words);
    if (!plan || diagnostics.hasErrorOccurred())
        return false;
    if (plan->getJobs().size() != 1)
        return refuse_options();

    /* The first argument is -cc1. */
    auto arguments = llvm::ArrayRef(plan->getJobs().begin()->getArguments()).drop_front();
    CompilerInstance compiler;
    bool has_compiled = CompilerInvocation::CreateFromArgs(compiler.getInvocation(), arguments,
                                                           diagnostics, *command) &&
                        compile(compiler);
    llvm::outs().flush();
    return has_compiled;
}
