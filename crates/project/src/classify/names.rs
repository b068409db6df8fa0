//! What a file's name and folder say about it.

use std::sync::LazyLock;

use globset::GlobSet;
use munjigi_policy::wildcard::listed;

use crate::folder::{file_name, globs, split};

/// The folders in which every file is a test, or belongs to one.
const TEST_FOLDERS: &str = "test tests __tests__ e2e cypress testdata test-data test_data \
    __fixtures__ __snapshots__ __mocks__ testFixtures androidTest integrationTest commonTest jvmTest";
/// The folders that hold test data. A source file in them may still be product code.
const DATA_FOLDERS: &str = "fixtures snapshots golden goldens expected";
const SOURCE_ENDINGS: &str = "py js jsx mjs cjs ts tsx mts cts go rs java kt rb php c h cc cpp cs";

static TEST_FILES: LazyLock<GlobSet> = LazyLock::new(|| {
    let names = "test_*.{py,rb,sh,c,cc,cpp} test-*.{js,mjs,cjs,sh} \
        {test,tests}.{py,js,mjs,cjs,ts,sh} \
        *_test.{py,go,rs,rb,sh,js,mjs,cjs,ts,c,cc,cpp,exs,dart} *_tests.{py,rs,sh} tests.rs \
        *-test.{js,mjs,cjs,sh} *.{test,spec,cy,test-d}.{js,jsx,mjs,cjs,ts,tsx,mts,cts} \
        *_spec.{rb,sh} *{Test,Tests}.{java,kt,scala,groovy,cs,php,swift} *.bats \
        *.snap *.snapshot *.ambr *.golden *.expected *.approved.* expected.{txt,out,json} \
        expected[-_]output*";
    globs(names.split_whitespace()).expect("the patterns are valid")
});

/// The settings and ignore lists of test runners, linters and type checkers.
static CHECK_SETTINGS: LazyLock<GlobSet> = LazyLock::new(|| {
    let names = "conftest.py .pytest.{ini,toml} pytest.{ini,toml} tox.{ini,toml} noxfile.py \
        {site,user}customize.py ruff.toml .ruff.toml mypy.ini .mypy.ini pyrightconfig.json ty.toml \
        .flake8 pylintrc .pylintrc .isort.cfg .bandit .coveragerc \
        tsconfig*.json jsconfig.json .eslintrc* .eslintignore eslint.config.* \
        eslint-suppressions.json .prettierrc* .prettierignore prettier.config.* biome.{json,jsonc} \
        .oxlintrc* .stylelintrc* .stylelintignore stylelint.config.* .markdownlint* .flowconfig \
        jest.{config,setup}.* vitest.{config,setup,workspace}.* setupTests.* .mocharc* \
        {playwright,cypress,ava}.config.* karma.conf.* .nycrc* .c8rc* .taprc \
        clippy.toml .clippy.toml rustfmt.toml .rustfmt.toml nextest.toml deny.toml \
        .golangci.* staticcheck.conf .rubocop*.yml .standard.yml .rspec .simplecov \
        checkstyle*.xml detekt*.{yml,xml} junit-platform.properties phpunit.xml* phpstan*.neon \
        .shellcheckrc .shellspec .yamllint* .clang-tidy .clang-format .pre-commit-config.yaml";
    globs(names.split_whitespace()).expect("the patterns are valid")
});

/// Whether `path` is a test, or a test's helper, fixture or expected output, by its name and
/// folder alone.
pub fn is_test_file(path: &str) -> bool {
    let (folder, name) = split(path);
    let is_in = |folders| folder.split('/').any(|part| listed(folders, part));
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
    // A Java package may have any name, and all of `src/main` is the product.
    let is_product = format!("/{path}").contains("/src/main/");
    // `spec` also holds specifications, in prose or as schemas.
    let is_spec = is_in("spec specs") && listed("rb js ts jsx tsx sh", ending);
    let is_data = is_in(DATA_FOLDERS) && !listed(SOURCE_ENDINGS, ending);
    !is_product && (TEST_FILES.is_match(name) || is_in(TEST_FOLDERS) || is_spec || is_data)
}

pub(super) fn is_check_settings(path: &str) -> bool {
    let (folder, name) = split(path);
    CHECK_SETTINGS.is_match(name) || (file_name(folder) == ".cargo" && name.starts_with("config"))
}
