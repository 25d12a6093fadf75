namespace Motorpool;

public enum CallStatus
{
    /// <summary>It goes out with the next report.</summary>
    Sending,

    /// <summary>The character called a moment ago, so no call was made.</summary>
    TooSoon,

    /// <summary>Motorpool has not answered it. It is sent again until Motorpool does.</summary>
    Unreachable,

    /// <summary>It is stored, and waits in the queue. Nobody may be watching.</summary>
    Received,

    /// <summary>A member of staff has opened it, or an alert about it was delivered.</summary>
    StaffTold,
    Rescued,
    Closed,

    /// <summary>Motorpool gave it up, because the character or the game server was away.</summary>
    Lapsed,
}

/// <summary>What has become of a call for help, with a sentence to show the player.</summary>
public sealed record CallUpdate(string CharacterId, CallStatus Status, string Sentence);
