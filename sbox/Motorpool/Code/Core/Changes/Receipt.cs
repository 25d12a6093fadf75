namespace Motorpool;

public enum Outcome
{
    /// <summary>It is in the outbox, and already counts.</summary>
    Waiting,
    Accepted,

    /// <summary>It no longer counts, and will not be sent again.</summary>
    Refused,
}

/// <summary>What has become of a change. A refusal has a reason.</summary>
public sealed record Receipt(Change Change, Outcome Outcome, string? Reason);
