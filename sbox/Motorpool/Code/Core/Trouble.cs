namespace Motorpool;

/// <summary>Something that can fail again and again. The log gets each new reason once, and the recovery.</summary>
internal sealed class Trouble(IPlatform platform, string activity)
{
    public string? Reason { get; private set; }

    public void Note(string reason)
    {
        if (reason != Reason) platform.Warn($"{activity} failed: {reason}");
        Reason = reason;
    }

    public void Clear()
    {
        if (Reason is not null) platform.Info($"{activity} works again.");
        Reason = null;
    }

    /// <summary>For the game's code and the disk, neither of which may stop the link.</summary>
    public bool Try(Action action)
    {
        try
        {
            action();
            Clear();
            return true;
        }
        catch (Exception error)
        {
            Note(error.Message);
            return false;
        }
    }

    public override string ToString() => $"{activity}: {Reason ?? "ok"}";
}
