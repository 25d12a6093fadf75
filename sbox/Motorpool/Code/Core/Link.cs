namespace Motorpool;

/// <summary>The game's link to Motorpool. Use it on the game's thread. No call waits for the network.</summary>
public sealed class Link
{
    readonly IPlatform _platform;
    readonly LocalCopy _copy;
    readonly Outbox _outbox;
    readonly Sync _sync;
    readonly Reporter _reporter;
    readonly Trouble _handlers;
    readonly Calls _calls = new();
    Fleet _announced;
    bool _isClosed;

    internal Link(IPlatform platform, IGame game, IWorld world)
    {
        _platform = platform;
        _handlers = new(platform, "The game's event handler");
        _outbox = new(platform);
        _copy = new(platform, _outbox);
        _sync = new(platform, _copy, _outbox);
        _reporter = new(platform, game, world, _copy, _calls);
        _announced = Fleet;
    }

    /// <summary>Motorpool has accepted or refused a change that was waiting.</summary>
    public event Action<Receipt>? Settled;

    /// <summary><see cref="Fleet"/> is another: time to repaint plates, or to despawn what was removed.</summary>
    public event Action? FleetChanged;

    /// <summary>Something has become of a call for help: time to tell the player.</summary>
    public event Action<CallUpdate>? CallUpdated;

    /// <summary>How long a character waits between calls for help. A minute unless set.</summary>
    public TimeSpan CallCooldown
    {
        get => _calls.Cooldown;
        set => _calls.Cooldown = value;
    }

    /// <summary>The fleet as Motorpool last told it, with what players have done since.</summary>
    public Fleet Fleet => _copy.Fleet;

    /// <summary>Motorpool's time. Count a key's end from this.</summary>
    public DateTimeOffset Now => _copy.Clock.Now;

    /// <summary>Whether Motorpool has just answered, and is taking changes.</summary>
    public bool IsOnline => !_isClosed && _sync.IsOnline;

    /// <summary>Answers from the local copy, without allocating.</summary>
    public Decision CanUse(string characterId, string vehicleId, Level level) =>
        Fleet.Decide(characterId, vehicleId, level, Now);

    /// <summary>
    /// Puts a change in the outbox, from where it counts at once and reaches Motorpool in order.
    /// One that the local copy already rules out is refused here, and is not sent.
    /// </summary>
    public Receipt Record(Change change)
    {
        ThrowIfClosed();
        try
        {
            return Queue(change);
        }
        catch (Exception error) when (error is ArgumentException or JsonException)
        {
            return Refuse(change, error.Message);
        }
    }

    /// <summary>What became of a change, also after a restart. Null if it is not in the outbox.</summary>
    public Receipt? ReceiptOf(string changeId) => _outbox.Find(changeId)?.Receipt;

    /// <summary>Puts a player in the support desk's queue, with their words. It moves nobody by itself.</summary>
    public CallUpdate CallForHelp(string characterId, string? words = null)
    {
        ThrowIfClosed();
        return _calls.Make(characterId, words ?? "");
    }

    /// <summary>What motorpool_status prints.</summary>
    public string Status()
    {
        var lines = new List<string>
        {
            $"Motorpool at {_platform.Settings.Url}: {(IsOnline ? "online" : "offline")}",
            _copy.ToString(),
            _outbox.ToString(),
            _sync.ToString(),
            _reporter.ToString(),
        };
        return string.Join("\n", lines);
    }

    /// <summary>Called every frame. All that touches the game happens in here.</summary>
    internal void Tick()
    {
        _sync.Tick();
        _reporter.Tick();
        _outbox.Tick();
        _copy.Tick();
        _calls.Tick();

        while (_outbox.Settled.TryDequeue(out var receipt)) Announce(receipt);
        while (_calls.Updates.TryDequeue(out var update)) Announce(update);
        if (_announced == Fleet) return;
        _announced = Fleet;
        _handlers.Try(() => FleetChanged?.Invoke());
    }

    internal void Close()
    {
        _isClosed = true;
        _copy.Close();
    }

    void ThrowIfClosed()
    {
        if (_isClosed) throw new InvalidOperationException("This link ended with its scene. Connect again.");
    }

    Receipt Queue(Change change)
    {
        var parts = change.Parts().ToList();
        if (_outbox.Find(change.Id) is { } earlier)
        {
            var isRepeat = Wire.Write(earlier.Change) == Wire.Write(parts[^1]);
            return isRepeat ? earlier.Receipt : Refuse(change, "This id was used for another change.");
        }
        if (change.Objection(Fleet) is { } objection) return Refuse(change, objection);

        // What cannot be written or addressed throws now, where it cannot block the outbox.
        foreach (var part in parts) part.Validate();
        _copy.Apply(change, Now);

        // An upload at start-up says what the game has now, so it is not bound to the season of an old copy.
        var season = _sync.Season ?? (change is IUpload ? null : _copy.Season);
        foreach (var part in parts) _outbox.Add(part, season, Now);
        return new(change, Outcome.Waiting, null);
    }

    Receipt Refuse(Change change, string reason)
    {
        _platform.Warn($"{change.Describe()} was refused: {reason}");
        return new(change, Outcome.Refused, reason);
    }

    void Announce(Receipt receipt) => _handlers.Try(() => Settled?.Invoke(receipt));

    void Announce(CallUpdate update) => _handlers.Try(() => CallUpdated?.Invoke(update));
}
