namespace Motorpool;

internal sealed class OutboxEntry(long number, Change change, Progress progress, string file)
{
    public long Number => number;
    public Change Change => change;

    /// <summary>The journal's file that holds the change.</summary>
    public string File => file;

    public Progress Progress { get; set; } = progress;

    public bool IsUnsent => Progress.Outcome == Outcome.Waiting || Progress.SendAgain;
    public Receipt Receipt => new(change, Progress.Outcome, Progress.Reason);
}

/// <param name="At">When it got this outcome.</param>
/// <param name="Season">Null where that was not known yet.</param>
/// <param name="Epoch">The history of Motorpool that accepted it.</param>
/// <param name="SendAgain">That history was replaced by a backup.</param>
internal sealed record Progress(
    Outcome Outcome,
    DateTimeOffset At,
    int? Season,
    string? Epoch = null,
    bool SendAgain = false,
    string? Reason = null);
