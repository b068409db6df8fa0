label-other-check = Correct the check, and keep the work
type-check = The command, which must fail without the fix:
you-gave-checks = you corrected the check: { $lines }
amend-checks-noted = Noted. Once the steps under way have ended, the work is held to the new check.
amend-no-fix = only a fix takes --check, and this run is not one
amend-no-fix-hint = its checks are in its design, which `munjigi amend --note "what to change"` changes
label-afresh-with = Start afresh with another agent, { $agent }; this work stays on its branch
label-afresh = Start afresh in a new conversation; this work stays on its branch
