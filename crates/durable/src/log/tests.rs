use std::fs;

use tempfile::TempDir;

use super::*;

fn log_of(events: &[&str]) -> TempDir {
    let dir = TempDir::new().unwrap();
    let mut writer = Writer::create(Lock::take(dir.path()).unwrap().unwrap(), 1).unwrap();
    for event in events {
        writer.append(event).unwrap();
    }
    dir
}

fn events(dir: &TempDir) -> Result<Vec<String>, Error> {
    Ok(read(dir.path())?.into_iter().map(|record| record.event).collect())
}

fn rewrite(dir: &TempDir, change: impl FnOnce(&mut Vec<u8>)) {
    let path = dir.path().join(FILE_NAME);
    let mut bytes = fs::read(&path).unwrap();
    change(&mut bytes);
    fs::write(path, bytes).unwrap();
}

#[test]
fn a_deferred_event_can_be_read_at_once_and_its_loss_is_damage_only_once_it_is_synced() {
    let dir = log_of(&["first"]);
    let synced = fs::read(dir.path().join(FILE_NAME)).unwrap();
    let lock = Lock::take(dir.path()).unwrap().unwrap();
    let (mut writer, _) = Writer::open(lock, Unchanged::<String>::default()).unwrap();
    for event in ["second", "third"] {
        writer.append_with(Durability::Deferred, event).unwrap();
    }
    assert_eq!(events(&dir).unwrap(), ["first", "second", "third"]);

    rewrite(&dir, |bytes| *bytes = synced);
    assert_eq!(events(&dir).unwrap(), ["first"]);
    writer.sync().unwrap();
    assert!(matches!(events(&dir), Err(Error::Damaged { .. })));
}

#[test]
fn a_large_event_goes_to_a_blob_that_is_checked_too() {
    let large = "x".repeat(100_000);
    let dir = log_of(&["small", &large]);
    assert_eq!(events(&dir).unwrap(), ["small", &large]);
    assert!(fs::metadata(dir.path().join(FILE_NAME)).unwrap().len() < 1000);

    let blob = fs::read_dir(dir.path().join("blobs")).unwrap().next().unwrap().unwrap().path();
    fs::write(blob, "\"forged\"").unwrap();
    assert!(matches!(events(&dir), Err(Error::DamagedBlob(_))));
}

#[test]
fn a_blob_or_line_past_its_limit_is_damage() {
    let dir = log_of(&[&"x".repeat(100_000)]);
    let blob = fs::read_dir(dir.path().join("blobs")).unwrap().next().unwrap().unwrap().path();
    fs::File::create(&blob).unwrap().set_len(1 << 32).unwrap();
    assert!(events(&dir).unwrap_err().to_string().ends_with("it is larger than 256 MiB"));
    fs::remove_file(&blob).unwrap();
    std::os::unix::fs::symlink("/dev/zero", &blob).unwrap();
    assert!(events(&dir).unwrap_err().to_string().ends_with("it is not a plain file"));

    let dir = log_of(&["small"]);
    rewrite(&dir, |bytes| bytes.resize(2 << 20, 0));
    let tail = read_tail::<String>(dir.path(), |_| true).unwrap_err();
    for error in [events(&dir).unwrap_err(), tail] {
        assert!(error.to_string().ends_with("it is larger than 1 MiB"), "{error}");
    }
}

#[test]
fn a_change_to_any_byte_is_noticed() {
    let dir = log_of(&["one", "two", "three"]);
    let length = fs::read(dir.path().join(FILE_NAME)).unwrap().len();
    // Without its final line feed the last line is merely torn.
    for index in 0..length - 1 {
        rewrite(&dir, |bytes| bytes[index] ^= 1);
        assert!(events(&dir).is_err(), "byte {index}");
        rewrite(&dir, |bytes| bytes[index] ^= 1);
    }
}

#[test]
fn the_loss_of_any_line_is_noticed() {
    for lost in 0..3 {
        let dir = log_of(&["one", "two", "three"]);
        rewrite(&dir, |bytes| {
            let mut lines: Vec<_> = bytes.split_inclusive(|&byte| byte == b'\n').collect();
            lines.remove(lost);
            *bytes = lines.concat();
        });
        assert!(matches!(events(&dir), Err(Error::Damaged { .. })), "line {lost}");
    }
}

#[test]
fn a_torn_last_line_is_dropped_and_the_log_goes_on() {
    let dir = log_of(&["one", "two"]);
    rewrite(&dir, |bytes| bytes.truncate(bytes.len() - 9));
    assert_eq!(events(&dir).unwrap(), ["one"]);

    let lock = Lock::take(dir.path()).unwrap().unwrap();
    let (mut writer, _) = Writer::open(lock, Unchanged::<String>::default()).unwrap();
    assert_eq!(events(&dir).unwrap(), ["one"]);
    writer.append("again").unwrap();
    assert_eq!(events(&dir).unwrap(), ["one", "again"]);
}

#[test]
fn a_missing_or_newer_log_is_named_as_such() {
    let dir = log_of(&["one"]);
    fs::write(dir.path().join(FILE_NAME), "{\"v\":2}\n").unwrap();
    assert!(matches!(events(&dir), Err(Error::TooNew { version: 2, .. })));
    fs::remove_file(dir.path().join(FILE_NAME)).unwrap();
    assert!(matches!(events(&dir), Err(Error::Missing(_))));
}

#[test]
fn there_is_one_writer_at_a_time() {
    let dir = log_of(&[]);
    let first = Lock::take(dir.path()).unwrap();
    assert!(Lock::is_held(dir.path()));
    assert!(Lock::take(dir.path()).unwrap().is_none());
    drop(first);
    assert!(!Lock::is_held(dir.path()));
}

#[test]
fn the_tail_is_checked_and_extended_without_reading_the_rest() {
    let numbers: Vec<_> = (1..=200).map(|number| number.to_string()).collect();
    let dir = log_of(&numbers.iter().map(String::as_str).collect::<Vec<_>>());
    rewrite(&dir, |bytes| bytes[20] ^= 1);
    let (mut writer, _) = Writer::open_shared::<String>(dir.path(), |_| true).unwrap();
    assert_eq!(writer.append("next").unwrap().seq, 201);

    let back_to = |event: &str| {
        read_tail::<String>(dir.path(), |records| records.iter().any(|r| r.event == event))
    };
    assert_eq!(back_to("150").unwrap().last().unwrap().event, "next");
    assert!(back_to("1").is_err());
    rewrite(&dir, |bytes| *bytes = String::from_utf8_lossy(bytes).replace("next", "nest").into());
    assert!(back_to("200").is_err());
}
