//! A process's descendants, found by parentage and never by name.

use std::collections::HashMap;
use std::fs;

use rustix::process::Pid;

pub(crate) struct Process {
    pub(crate) pid: Pid,
    /// Processor time, with that of the children it has waited for, in hundredths of a second.
    pub(crate) ticks: u64,
}

/// Empty where there is no `/proc`.
pub(crate) fn of(root: Pid) -> Vec<Process> {
    let mut children: HashMap<Pid, Vec<Process>> = HashMap::new();
    for entry in fs::read_dir("/proc").into_iter().flatten().flatten() {
        let pid = entry.file_name().to_str().and_then(|name| name.parse().ok());
        if let Some((parent, process)) = pid.and_then(read_stat) {
            children.entry(parent).or_default().push(process);
        }
    }
    let mut found = children.remove(&root).unwrap_or_default();
    let mut next = 0;
    while let Some(pid) = found.get(next).map(|process| process.pid) {
        found.extend(children.remove(&pid).unwrap_or_default());
        next += 1;
    }
    found
}

fn read_stat(pid: i32) -> Option<(Pid, Process)> {
    let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    // The name in brackets may hold anything, so fields are counted from its end.
    let fields: Vec<&str> = stat.rsplit_once(')')?.1.split_whitespace().collect();
    let parent = Pid::from_raw(fields.get(1)?.parse().ok()?)?;
    let ticks = fields.get(11..15)?.iter().filter_map(|field| field.parse::<u64>().ok()).sum();
    Some((parent, Process { pid: Pid::from_raw(pid)?, ticks }))
}
