//! Telling code from tests and fixtures by a file's path.

use serde::{Deserialize, Serialize};

use crate::wildcard::{file_name, listed, matches_any};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Content {
    Code,
    Tests,
    Fixtures,
}

impl Content {
    pub fn of(path: &str) -> Self {
        const FIXTURES: &str =
            "fixtures __fixtures__ testdata test-data test_data snapshots __snapshots__ __mocks__";
        const TEST_FOLDERS: &str = "test tests __tests__ spec specs e2e";
        const TEST_FILES: &str = "test_* *_test.* *_tests.* *.test.* *.spec.* *_spec.* *Test.* *Tests.* test.* tests.* conftest.py";
        let has = |list| path.split('/').any(|part| listed(list, part));
        if has(FIXTURES) {
            Self::Fixtures
        } else if has(TEST_FOLDERS) || matches_any(TEST_FILES, file_name(path)) {
            Self::Tests
        } else {
            Self::Code
        }
    }
}
