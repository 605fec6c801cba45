"""How the steps tell of a result, and of one that they did not expect."""

from __future__ import annotations

from visit import Failed, OutOfTime, Report, Skipped


def micro(nanoseconds: float | None) -> str:
    return "no time" if nanoseconds is None else f"{nanoseconds / 1e3:,.1f} µs"


def verdict_of(result: Report) -> str:
    return result["verdict"] + (f"[{result['reason']}]" if result["reason"] else "")


def overrun_of(result: Report) -> str:
    gaps = result["gaps"]
    return f"overrun {micro(gaps['overrunNs'])}, margin {micro(gaps['marginNs'])}" if gaps else "no gaps"


def describe(label: str, result: Report) -> str:
    drift = (result["calibration"] or {}).get("driftPercent")
    text = f"{label}: {verdict_of(result)}, {micro(result['measuredNs'])}; {overrun_of(result)}"
    return text if drift is None else f"{text}; drift {drift:.1f}%"


def require(result: Report, verdict: str) -> None:
    if result["reason"] == "no-runtime":
        raise Skipped(result["message"])
    if result["reason"] == "budget":
        raise OutOfTime(result["message"])
    if result["verdict"] != verdict:
        raise Failed(
            ": ".join([verdict_of(result), result["message"], *(result["log"] or "").splitlines()[-1:]])
        )


def audit_of(result: Report) -> str:
    audit = result["audit"]
    return f"audit {audit['status']}: {audit['message']}" if audit else "no audit"


def require_right_outputs(result: Report) -> None:
    if (result["audit"] or {}).get("status") != "passed":
        raise Failed(audit_of(result))
